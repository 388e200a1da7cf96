"""A game's story, and the table at each of its moments."""

from collections.abc import Sequence
from datetime import tzinfo
from threading import Lock
from typing import NamedTuple

from htpy import Node, Renderable, b, button, fragment, h3, p, section, span

from companion.explain.story.beat import Namer
from companion.explain.story.frames import cells
from companion.explain.story.strikes import written_words
from companion.explain.story.timeline import Round, moment_words, paragraph, rounds
from companion.locale import Translator
from companion.rules.table.state import Table
from companion.service.html.rulings import line_html
from companion.store.model import START, Branch, Saved, Step
from companion.store.recent import Recent
from companion.store.tables import open_store

_STRIDE = 40
_WINDOW = 3 * _STRIDE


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
        with _LOCK:
            known = _CHRONICLES.get((saved.id, branch))
        if known and known.saved is saved:
            return known
        steps = open_store().history(saved.id, branch)
        moments = [START, *(step.id for step in steps)]
        head = moments.index(saved.head) if branch is None and saved.head in moments else None
        first = steps[0].before if steps else saved.table
        made = cls(saved, first, steps, rounds(steps), head)
        with _LOCK:
            return _CHRONICLES.put((saved.id, branch), made)


_CHRONICLES: Recent[tuple[str, int | None], Chronicle] = Recent(4)
"""Replaying a long game is too slow for every tap."""
_LOCK = Lock()


def table_html(table: Table, chronicle: Chronicle, tr: Translator) -> Renderable:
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
    return section(aria_label=tr("The table as it was"))[
        b[moment_words(table, tr)],
        line_html(cells(table, hp=True), tr, numbered=True),
        p(class_="fl-facts")[" · ".join(facts)],
    ]


def story_html(chronicle: Chronicle, moment: int, tr: Translator) -> Renderable:
    """The rounds, or for a long game the hundred steps or so around the moment."""
    steps, head = chronicle.steps, chronicle.head
    start = max(min((moment // _STRIDE - 1) * _STRIDE, len(steps) - _WINDOW), 0)
    stop = min(start + _WINDOW, len(steps))

    def choice(to: int, words: Node, undone: bool = False) -> Node:
        current = to == moment and "step"
        return button(
            value=to, data_query=f"moment={to}", class_={"undone": undone}, aria_current=current
        )[words]

    def step(index: int) -> Node:
        lead, rest, correction = paragraph(steps[index], chronicle.saved.deck, tr)
        tag: Node = correction and [span(class_="fl-tag")[tr("Correction")], " "]
        mark = (
            index == head
            and p(class_="fl-mark")[
                tr("The game stands here. What follows was undone, and can be played again.")
            ]
        )
        undone = head is not None and index >= head
        return [mark, choice(index + 1, [tag, b[lead], " ", rest], undone)]

    names = Namer(chronicle.first, None, tr).names(chronicle.first.setup.order)
    opening = tr("Earlier steps…") if start else tr("The line forms: {names}.", names=names)
    return fragment[
        choice(start, opening),
        [
            section[h3[tr("Round {n}", n=number)], [step(index) for index in shown]]
            for number, indexes in chronicle.rounds
            if (shown := range(max(indexes.start, start), min(indexes.stop, stop)))
        ],
        stop < len(steps) and choice(stop + 1, tr("Later steps…")),
    ]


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
