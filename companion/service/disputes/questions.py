"""Everything about a dispute that can be changed, each as a question with its possible answers.

A request answers one by giving its name a value in the query. Only a listed answer is taken.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

from companion.deck import wording
from companion.deck.model import Kind
from companion.explain.rulings import dispute as edits
from companion.explain.rulings.dispute import Action, Dispute
from companion.explain.rulings.verdict import Verdict, directions, distances, living
from companion.locale import Translator
from companion.rules.commands import Impact, Kill, Move, Play
from companion.rules.effects.vocabulary import ACTION_KINDS
from companion.rules.events import evolve
from companion.rules.play.ruling import ruling
from companion.rules.table.line import Direction, comrades, position_of
from companion.rules.table.setup import MAX_HP, MAX_PLAYERS, MIN_PLAYERS
from companion.rules.table.state import Table
from companion.rules.table.targets import FLYING, MAX_TARGETS, Shape

_T = TypeVar("_T")
_CARD_KINDS = (*ACTION_KINDS, Kind.ASSAULT, Kind.ABILITY)


class Question(NamedTuple):
    name: str
    prompt: str
    options: Mapping[str, str]
    """Each answer's label, by its value."""
    chosen: tuple[str, ...]
    answer: Callable[[str], Dispute]
    style: str = "buttons"
    """Or `list`, `number`, `tick` for one that is on or off, or `button` for one with no choice."""


def _question(
    name: str,
    prompt: str,
    options: Mapping[_T, str],
    chosen: _T | None,
    answer: Callable[[_T], Dispute],
    style: str = "buttons",
) -> Question:
    values = {str(value): value for value in options}
    labels = {str(value): label for value, label in options.items()}
    marked = () if chosen is None else (str(chosen),)
    return Question(name, prompt, labels, marked, lambda text: answer(values[text]), style)


def _number(
    name: str, prompt: str, least: int, value: int, answer: Callable[[int], Dispute]
) -> Question:
    options = {n: str(n) for n in range(least, MAX_HP + 1)}
    return _question(name, prompt, options, value, answer, "number")


def _button(name: str, label: str, press: Callable[[], Dispute]) -> Question:
    return Question(name, label, {"1": label}, (), lambda _: press(), "button")


def _on_table(dispute: Dispute, change: Callable[..., Table], *arguments: object) -> Dispute:
    return edits.changed(dispute, change(dispute.table, *arguments))


def _amend(dispute: Dispute, field: str, value: Any) -> Dispute:
    return edits.asking(dispute, replace(dispute.action, **{field: value}))


def _begin(dispute: Dispute, kind: str) -> Dispute:
    if kind == type(dispute.action).__name__:
        return dispute
    table = dispute.table
    if kind == "Impact" and not table.has_assault:
        dispute = _on_table(dispute, edits.add_target)
    card = min(dispute.deck.of_kind(*_CARD_KINDS), key=lambda each: _CARD_KINDS.index(each.kind))
    play = Play(comrades(table.line)[0], card.code)
    actions: list[Action] = [edits.first_move(table), Kill(()), Impact(), play]
    return edits.asking(dispute, next(each for each in actions if type(each).__name__ == kind))


def subject(dispute: Dispute, tr: Translator) -> Question:
    kinds = {"Move": tr("A move"), "Kill": tr("A death"), "Impact": tr("An Assault")}
    if dispute.deck.of_kind(*_CARD_KINDS):
        kinds["Play"] = tr("A card")
    prompt, chosen = tr("What is the question about?"), type(dispute.action).__name__
    return _question("about", prompt, kinds, chosen, partial(_begin, dispute))


def move(dispute: Dispute, tr: Translator) -> Iterator[Question]:
    """If the dispute is about something else, choosing who moves makes it one about a move."""
    table, action = dispute.table, dispute.action
    asked = action if isinstance(action, Move) else None
    amend = partial(_amend, dispute if asked else edits.asking(dispute, edits.first_move(table)))
    mover = asked.seat if asked else None
    yield _question("seat", tr("Who moves?"), living(table), mover, partial(amend, "seat"))
    if asked:
        turn, far = partial(amend, "direction"), partial(amend, "distance")
        yield _question("direction", tr("Which way?"), directions(tr), asked.direction, turn)
        yield _question("distance", tr("How far?"), distances(table, asked), asked.distance, far)


def choices(dispute: Dispute, verdict: Verdict) -> Iterator[Question]:
    """What the card asks. An answer drops the later ones."""

    def pick(index: int, option: int) -> Dispute:
        return dispute._replace(picks=(*dispute.picks[:index], option))

    for index, (prompt, options) in enumerate(verdict.choices):
        chosen = dispute.picks[index] if dispute.picks[index:] else None
        yield _question(f"pick{index}", prompt, options, chosen, partial(pick, index))


def _death(dispute: Dispute, kill: Kill, tr: Translator) -> Question:
    def toggle(seat: int) -> Dispute:
        return edits.asking(dispute, Kill(tuple(sorted({*kill.seats} ^ {seat}))))

    asked = _question("dies", tr("Who dies?"), living(dispute.table), None, toggle)
    return asked._replace(chosen=tuple(map(str, kill.seats)))


def _card(dispute: Dispute, play: Play, tr: Translator) -> Iterator[Question]:
    deck, amend = dispute.deck, partial(_amend, dispute)
    kind = deck.by_code[play.code].kind
    kinds = {each: tr(wording.KINDS[each]) for each in _CARD_KINDS if deck.of_kind(each)}
    yield _question(
        "kind", tr("Kind"), kinds, kind, lambda k: amend("code", deck.of_kind(k)[0].code)
    )
    titles = {card.code: f"{card.code} · {wording.title(card, tr)}" for card in deck.of_kind(kind)}
    yield _question("card", tr("Card"), titles, play.code, partial(amend, "code"), "list")
    if kind is not Kind.ASSAULT:
        players = living(dispute.table)
        yield _question("player", tr("Whose card?"), players, play.seat, partial(amend, "seat"))


def action(dispute: Dispute, verdict: Verdict, tr: Translator) -> Iterator[Question]:
    """About the move, the death or the card. An Assault's are those of each `target`."""
    if isinstance(dispute.action, Move):
        yield from move(dispute, tr)
    elif isinstance(dispute.action, Kill):
        yield _death(dispute, dispute.action, tr)
    elif isinstance(dispute.action, Play):
        yield from _card(dispute, dispute.action, tr)
    elif len(dispute.table.targets) < MAX_TARGETS:
        yield _button(
            "add_target", tr("Add a target"), partial(_on_table, dispute, edits.add_target)
        )
    yield from choices(dispute, verdict)


def target(dispute: Dispute, index: int, tr: Translator) -> Iterator[Question]:
    line, laid = dispute.table.line, dispute.table.targets[index]

    def part(field: str) -> tuple[Any, Callable[[Any], Dispute]]:
        """The field's value, and what sets it."""
        return getattr(laid, field), lambda value: _on_table(
            dispute, edits.set_target, index, laid._replace(**{field: value})
        )

    shapes = {shape: tr(name) for shape, name in wording.SHAPES.items()}
    yield _question(f"shape{index}", tr("Target {n}", n=index + 1), shapes, *part("shape"))
    positions = {n: str(n) for n in sorted({*range(1, len(line) + 2), laid.position})}
    positions[len(line) + 1] = tr("Kommissar")
    yield _question(f"position{index}", tr("Position"), positions, *part("position"))
    if laid.shape in FLYING:
        yield _question(f"way{index}", tr("Which way?"), directions(tr), *part("direction"))
    yield _number(f"damage{index}", tr("Damage"), 0, *part("damage"))
    if laid.shape is Shape.EXPLOSIVE:
        yield _number(f"side{index}", tr("On each side"), 0, *part("side"))
    remove = partial(_on_table, dispute, edits.set_target, index, None)
    yield _button(f"remove_target{index}", tr("Remove"), remove)


def fleeing(dispute: Dispute, table: Table, tr: Translator) -> Question:
    prompt, seats = tr("Which single moves get this comrade out of the Assault?"), living(table)
    return _question(
        "fleeing", prompt, seats, dispute.fleeing, lambda seat: dispute._replace(fleeing=seat)
    )


def comrade(dispute: Dispute, seat: int, tr: Translator) -> Iterator[Question]:
    table = dispute.table

    def setter(change: Callable[..., Table], *, with_hp: bool = False) -> Callable[[Any], Dispute]:
        return lambda value: _on_table(dispute, change, seat, value)._replace(
            with_hp=with_hp or dispute.with_hp
        )

    yield _number("hp", tr("HP"), 1, table.hp[seat], setter(edits.set_hp, with_hp=True))
    starting = setter(edits.set_starting_hp, with_hp=True)
    yield _number("starting_hp", tr("Starting HP"), 1, table.seats[seat].hp, starting)
    yield _number("armour", tr("Armour"), -MAX_HP, table.armour[seat], setter(edits.set_armour))
    on_or_off, hidden = {0: "", 1: ""}, int(seat in table.unhittable)
    hide = setter(edits.set_unhittable)
    yield _question("unhittable", tr("Cannot be hit"), on_or_off, hidden, hide, "tick")
    if seat != table.holder:
        give = partial(edits.changed, dispute, table._replace(initiative=seat))
        yield _button("initiative", tr("Give the Initiative"), give)
    if len(comrades(table.line)) > MIN_PLAYERS:
        yield _button(
            "remove", tr("Remove"), partial(_on_table, dispute, edits.remove_comrade, seat)
        )


def exchange(dispute: Dispute, seat: int) -> Question:
    """The position with which a comrade changes places."""
    line = dispute.table.line
    swap = partial(_on_table, dispute, edits.rearrange, position_of(line, seat))
    return _question("exchange", "", dict.fromkeys(range(1, len(line) + 1), ""), None, swap)


def drag(dispute: Dispute) -> Question:
    """A comrade who is dragged from one position to another, as "2-4", moves that far."""
    line = dispute.table.line
    moves = {
        f"{start}-{end}": Move(
            seat, Direction.BACK if end > start else Direction.FORWARD, abs(end - start)
        )
        for start, seat in enumerate(line, 1)
        for end in range(1, len(line) + 2)
        if seat is not None and end != start
    }
    return Question(
        "drag", "", dict.fromkeys(moves, ""), (), lambda way: edits.asking(dispute, moves[way])
    )


def add_comrade(dispute: Dispute, tr: Translator) -> Question | None:
    if len(comrades(dispute.table.line)) >= MAX_PLAYERS:
        return None
    return _button(
        "add_comrade", tr("Add a comrade"), partial(_on_table, dispute, edits.add_comrade)
    )


def after_move(dispute: Dispute) -> Table:
    """The table as it stands, if the dispute is about something else."""
    table, asked = dispute.table, dispute.action
    return evolve(table, ruling(table, asked)) if isinstance(asked, Move) else table


def go_on(dispute: Dispute, tr: Translator) -> Question | None:
    """Keep the line that the move leaves, if that is another one."""
    table, after = dispute.table, after_move(dispute)
    keep = partial(edits.changed, dispute, after)
    return _button("then", tr("Go on from here"), keep) if after.line != table.line else None


def every(
    dispute: Dispute, verdict: Verdict, seat: int | None, tr: Translator
) -> Iterator[Question]:
    """All that can be asked of a dispute in which this comrade is being edited."""
    yield from (subject(dispute, tr), drag(dispute), *action(dispute, verdict, tr))
    yield from filter(None, [add_comrade(dispute, tr), go_on(dispute, tr)])
    for index in range(len(dispute.table.targets)):
        yield from target(dispute, index, tr)
    if verdict.threatened:
        yield fleeing(dispute, verdict.threatened, tr)
    if seat is not None:
        yield from (exchange(dispute, seat), *comrade(dispute, seat, tr))
