"""A ruling of the desk as a picture."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from companion.deck import wording
from companion.explain.manual.reasons import Authority, cite
from companion.explain.rulings.dispute import Dispute
from companion.explain.rulings.verdict import verdict, ways_out
from companion.explain.story.beat import Namer
from companion.explain.story.frames import Frame, FramePosition, first_citations
from companion.locale import Translator
from companion.printing.stand_ins import StandIns
from printables.drawing.tiles import Tile
from printables.pages import ruling_picture
from printables.pages.ruling_picture import Citation, Panel, can_letter

_MOST_DIAGRAMS = 40
_MOST_WAYS_DRAWN = 6


def tiles(cells: Iterable[FramePosition]) -> tuple[Tile, ...]:
    return tuple(Tile(*cell) for cell in cells)


def _panels(frames: Iterable[Frame], tr: Translator) -> Iterator[Panel]:
    for index, (frame, fresh) in enumerate(first_citations(frames)):
        citations = [
            Citation(
                f"{cite(reason, tr)}. {tr(reason.text)}" if reason in fresh else cite(reason, tr),
                reason.source is not Authority.RULEBOOK,
            )
            for reason in frame.reasons
        ]
        drawn = tiles(frame.cells) if index < _MOST_DIAGRAMS else ()
        yield Panel(frame.text, drawn, citations, frame.headline)


def _stand_ins(dispute: Dispute, tr: Translator) -> StandIns:
    """A line that comes from no game has no characters, so its players are numbered."""
    table, stand_ins = dispute.table, StandIns(can_letter, tr)
    namer = Namer(table, dispute.deck, tr)
    has_deck = any(seat.ability for seat in table.seats)  # The published game's seats have none.

    def characters(seat: int) -> tuple[str, ...]:
        in_deck = wording.title(namer.character(seat).line, tr) if has_deck else ""
        return () if dispute.built else (table.seats[seat].title, in_deck)

    stand_ins.add_players([(name, characters(seat)) for seat, name in enumerate(table.names)])
    for card in dispute.deck.cards:
        kind = tr(wording.KINDS[card.kind])
        stand_ins.add_title(wording.title(card, tr), kind)
        if not can_letter(text := wording.rules_text(card, tr, dispute.deck.style.markup)):
            stand_ins.add_title(text, wording.rules_text(replace(card, text="", text_it=""), tr))
    stand_ins.add_title(namer.assault(), tr("Assault"))
    for gear in table.gear:
        stand_ins.add_title(gear.label, tr("Equipment"))
    return stand_ins


def _rewritten(panel: Panel, stand_ins: StandIns) -> Panel:
    line = [tile._replace(name=stand_ins.rewrite(tile.name)) for tile in panel.tiles]
    return panel._replace(text=stand_ins.rewrite(panel.text), tiles=line)


def ruling_png(dispute: Dispute, tr: Translator) -> bytes:
    """Every step with its diagram, reason and source, and the ways out if somebody asked."""
    answer = verdict(dispute, tr)
    panels = [Panel(tr("Before"), tiles(answer.before), bold=True), *_panels(answer.steps, tr)]
    if answer.after:
        panels.append(Panel(tr("After"), tiles(answer.after), bold=True))
    if answer.threatened and dispute.fleeing is not None:
        summary, ways = ways_out(answer.threatened, dispute.fleeing, tr)
        panels += [Panel(summary, bold=True), *_panels(ways[:_MOST_WAYS_DRAWN], tr)]
        if rest := ways[_MOST_WAYS_DRAWN:]:
            panels.append(Panel(" ".join(way.text for way in rest)))
    if not dispute.built:  # Only a game's table says who plays whom.
        namer = Namer(dispute.table, dispute.deck, tr)
        cast = {name: namer.character(seat) for seat, name in enumerate(dispute.table.names)}
        faces = {name: (wording.icon(each.line), each.colour) for name, each in cast.items()}
        panels = [
            panel._replace(tiles=[tile._replace(face=faces.get(tile.name)) for tile in panel.tiles])
            for panel in panels
        ]
    foot = tr("Front Line Companion, an unofficial aid for a game by Anvil 8 Games")
    stand_ins = _stand_ins(dispute, tr)
    title, card_text = stand_ins.rewrite(answer.title), stand_ins.rewrite(answer.card_text)
    panels = [_rewritten(panel, stand_ins) for panel in panels]
    return ruling_picture.ruling_png(title, card_text, panels, stand_ins.note(), foot)
