"""A game's story, and the table at each of its moments."""

from collections.abc import Sequence
from datetime import tzinfo
from html import escape
from typing import NamedTuple

from companion.explain.story.beat import Namer
from companion.explain.story.frames import cells
from companion.explain.story.strikes import written_words
from companion.explain.story.timeline import Round, moment_words, paragraph, rounds
from companion.locale import Translator
from companion.rules.table.state import Table
from companion.service.html.rulings import line_html
from companion.store.model import START, Branch, Saved, Step
from companion.store.tables import open_store

_WINDOW = 300


class Chronicle(NamedTuple):
    """One line of a table's history."""

    saved: Saved
    first: Table
    steps: Sequence[Step]
    rounds: Sequence[Round]
    head: int | None
    """How many of the steps the table has played. None on a branch that it has left."""

    @classmethod
    def of(cls, saved: Saved, branch: int | None = None) -> "Chronicle":
        """The real history, or the branch with this last step."""
        steps = open_store().history(saved.id, branch)
        moments = [START, *(step.id for step in steps)]
        head = moments.index(saved.head) if branch is None and saved.head in moments else None
        return cls(saved, steps[0].before if steps else saved.table, steps, rounds(steps), head)


def table_html(table: Table, chronicle: Chronicle, tr: Translator) -> str:
    namer = Namer(table, chronicle.saved.deck, tr)
    facts = [] if table.winners else [f"{tr('Initiative')}: {namer.name(table.holder)}"]
    if title := namer.assault():
        facts.append(f"“{title}”")
    if written := written_words(namer):
        facts.append(written)
    for seat, name in enumerate(table.names):
        if gear := [f"{namer.gear(g)} ({g.durability})" for g in table.gear if g.seat == seat]:
            facts.append(f"{name}: {', '.join(gear)}")
    if dead := [seat for seat, hp in enumerate(table.hp) if not hp and seat not in table.leavers]:
        facts.append(tr("Fallen: {names}", names=namer.names(dead)))
    if table.leavers:
        facts.append(tr("Left the game: {names}", names=namer.names(table.leavers)))
    return (
        f'<section aria-label="{tr("The table as it was")}">'
        f"<b>{escape(moment_words(table, tr))}</b>"
        f"{line_html(cells(table, hp=True), tr, numbered=True)}"
        f'<p class="fl-facts">{escape(" · ".join(facts))}</p></section>'
    )


def _button(moment: int, html: str, shown: int, undone: bool = False) -> str:
    current = ' aria-current="step"' if moment == shown else ""
    return f'<button value="{moment}" class="{"undone" * undone}"{current}>{html}</button>'


def story_html(chronicle: Chronicle, moment: int, tr: Translator) -> str:
    """The rounds, or for a long game the few hundred steps around the moment."""
    steps, head = chronicle.steps, chronicle.head
    start = max(min(moment // 100 * 100 - 100, len(steps) - _WINDOW), 0)
    stop = min(start + _WINDOW, len(steps))
    opening = tr(
        "The line forms: {names}.",
        names=Namer(chronicle.first, None, tr).names(chronicle.first.setup.order),
    )
    html = _button(start, escape(tr("Earlier steps…") if start else opening), moment)
    for number, indexes in chronicle.rounds:
        shown = range(max(indexes.start, start), min(indexes.stop, stop))
        html += f"<section><h3>{tr('Round {n}', n=number)}</h3>" if shown else ""
        for index in shown:
            if index == head:
                mark = tr(
                    "The table stands here. What follows was undone, and can be played again."
                )
                html += f'<p class="fl-mark">{escape(mark)}</p>'
            lead, rest, correction = paragraph(steps[index], chronicle.saved.deck, tr)
            tag = f'<span class="fl-tag">{tr("Correction")}</span> ' if correction else ""
            text = f"{tag}<b>{escape(lead)}</b> {escape(rest)}"
            html += _button(index + 1, text, moment, head is not None and index >= head)
        html += "</section>" if shown else ""
    if stop < len(steps):
        html += _button(stop + 1, escape(tr("Later steps…")), moment)
    return html


def branch_words(
    branch: Branch, present: Chronicle, tr: Translator, zone: tzinfo | None = None
) -> str:
    shared = next((step for step in present.steps if step.id == branch.leaves_at), None)
    return tr.n(
        "{n} step from round {round}, played at {time}",
        "{n} steps from round {round}, last played at {time}",
        branch.length,
        round=shared.after.round if shared else present.first.round,
        time=f"{branch.time.astimezone(zone):%H:%M}",
    )
