"""The floor: bare ReportLab drawing only the cards' text, from `flat.csv` in this folder."""

import csv
from pathlib import Path

from fontpkg_fira_sans_condensed import ROOT
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

registerFont(TTFont("Fira", str(ROOT / "files" / "FiraSansCondensed-Regular.ttf")))
canvas = Canvas("bare.pdf")
with Path("flat.csv").open(encoding="utf-8", newline="") as file:
    for index, card in enumerate(csv.DictReader(file)):
        if index and index % 9 == 0:
            canvas.showPage()
        x, y = (14 + index % 3 * 63) * mm, (272 - index % 9 // 3 * 88) * mm
        canvas.setFont("Fira", 10)
        rules = simpleSplit(card["text"], "Fira", 10, 56 * mm)
        lines = [card["title"], card["badge"], card["label"], *rules, card["flavour"], card["code"]]
        for row, line in enumerate(lines):
            canvas.drawString(x, y - 12 * row, line)
canvas.save()
