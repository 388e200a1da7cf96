"""A card like ours, drawn by protograf. `print_speed.py` runs it in a folder with `flat.csv`.

It is a little simpler than ours: no diagram, no bold words, no text fitted to its room, and a
standard font that needs no embedding.
"""

from pathlib import Path

import protograf as pg

PAPER, INK, GOLD, RED = "#f3e9d2", "#1d1b19", "#e0a526", "#b8261c"

pg.Create(filename="peer.pdf", paper="A4", units="mm", margin=10)
pg.Data(filename=str(Path("flat.csv").absolute()))
pg.Deck(width=63, height=88, fill=PAPER, stroke=None, grid_marks=True)


def words(column: str, x: float, y: float, size: float, **style: object) -> object:
    return pg.text(text=pg.T("{{ " + column + " }}"), x=x, y=y, font_size=size, **style)


pg.Card(
    "*",
    pg.rectangle(x=3, y=12, width=57, height=36, fill=RED, stroke=None),
    pg.star(cx=31.5, cy=30, radius=18, rays=14, fill="#c2473b", stroke=None),
    pg.circle(cx=31.5, cy=30, radius=13, fill=PAPER, stroke=None),
    pg.image(pg.T("{{ emblem }}"), x=22.5, y=21, width=18, height=18),
    pg.rectangle(x=3, y=3, width=57, height=9.5, fill=INK, stroke=None),
    pg.rectangle(x=3, y=3, width=12.5, height=12.5, fill=GOLD, stroke=None),
    words("title", 17, 9, 9, stroke=PAPER, align="left"),
    words("badge", 9, 11, 16, stroke=INK),
    words("label", 60, 52, 9, stroke=RED, align="right"),
    words("text", 4, 54, 9, stroke=INK, wrap=True, width=55, height=24, align="centre"),
    words("flavour", 31.5, 80, 7, stroke=INK),
    words("code", 60, 84, 7.5, stroke=INK, align="right"),
)
pg.CardBack(
    "*",
    pg.rectangle(x=0, y=0, width=63, height=88, fill=RED, stroke=None),
    pg.star(cx=31.5, cy=36, radius=24, rays=16, fill="#c2473b", stroke=None),
    pg.circle(cx=31.5, cy=36, radius=15, fill=PAPER, stroke=None),
    pg.text(text="ASSAULT", x=31.5, y=71, font_size=25, stroke=PAPER),
)
pg.Save()
