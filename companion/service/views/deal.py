"""What everybody may know of a dealt table's cards, and what has just happened there."""

from collections.abc import Sequence
from datetime import datetime
from itertools import islice
from typing import NotRequired, TypedDict

from companion.explain.story.beat import Namer
from companion.explain.story.narrate import narrate, summary
from companion.locale import N_, Translator
from companion.rules import commands as cmd
from companion.rules.dealt.turns import Duty, turn
from companion.rules.dealt.view import events_seen_by, seen_by
from companion.rules.table.line import Line
from companion.rules.table.setup import Player
from companion.rules.table.state import Source
from companion.service.dealt import automatic, permits
from companion.service.views.cards import HandCard, hand_card
from companion.service.views.placings import Placing, placings
from companion.service.views.remarks import RemarkView, remark_view
from companion.service.views.story import StoryView, Told, story_view
from companion.store.model import Saved, Step
from companion.store.recent import Recent
from companion.store.tables import open_store

_LOGGED = 20
_KINDS: dict[type, str] = {
    cmd.Announce: "assault",
    cmd.Next: "reveal",
    cmd.Play: "event",
    cmd.Use: "use",
    cmd.Choose: "choice",
    cmd.Pass: "choice",
    cmd.Impact: "impact",
}
_WAITING = {
    Duty.KEEP: N_("Keeping a card: {names}."),
    Duty.LAY: N_("Laying a card: {names}."),
    Duty.DISCARD: N_("Discarding: {names}."),
    Duty.CHOOSE: N_("Choosing: {names}."),
    Duty.TRIGGER: N_("{names} may use a card."),
    Duty.HAUNT: N_("Haunting: {names}."),
    Duty.LAST_CHANCE: N_("Last chance before Impact: {names}."),
    Duty.ANSWER: N_("{names} may answer the event."),
    Duty.OPENING: N_("{names} may use a card."),
}
_COMING: dict[type, str] = {
    cmd.DealPacks: N_("The cards are being dealt."),
    cmd.Refill: N_("The cards are being dealt."),
    cmd.Announce: N_("The next Assault is coming."),
    cmd.Next: N_("The cards are being revealed."),
    cmd.Impact: N_("Impact is coming."),
}


class LogEntry(TypedDict):
    """A step with something to look at."""

    step: int
    round: int
    kind: str
    seat: int | None
    card: HandCard | None
    story: StoryView
    line: Line
    """After it, as are the HP."""
    hp: tuple[int, ...]


class DealView(TypedDict):
    players: list[Player]
    """By seat, as are the numbers of cards in hands and packs, and who has one face down."""
    cards: list[int]
    packs: list[int]
    laid: list[bool]
    pile: int
    discards: int
    drafting: bool
    laying: bool
    """Somebody has yet to lay a card, even while an event is being played."""
    people: list[int]
    alone: bool
    duty: str | None
    waiting: list[int]
    status: str
    log: list[LogEntry]
    """Oldest first. A screen may miss a view, but not what happened in it."""
    remark: NotRequired[RemarkView]
    placings: NotRequired[list[Placing]]


_SHOWN: Recent[tuple[str, int, datetime, str], LogEntry] = Recent(512)


def _face_up(step: Step) -> tuple[int | None, str | None]:
    """Whose card the step showed, and which."""
    before = step.before
    match step.command:
        case cmd.Announce():
            return None, step.after.assault
        case cmd.Impact():
            return None, before.assault
        case cmd.Next():
            return before.to_reveal[0], before.dealt.face_down[before.to_reveal[0]]
        case cmd.Play(seat, code):
            return seat, code
        case cmd.Use(seat, gear):
            rule = before.rule_of(Source(seat, gear))
            return seat, rule.code if rule else None
        case cmd.Choose() | cmd.Pass() if before.tasks:
            return before.tasks[-1].actor, before.tasks[-1].code
    return None, None


def _shown(step: Step, saved: Saved, tr: Translator) -> LogEntry:
    key = saved.id, step.id, step.time, tr.language
    if known := _SHOWN.get(key):
        return known
    (seat, code), after = _face_up(step), step.after
    story = story_view(
        seen_by(step.before, None), events_seen_by(step.events, None), saved.deck, tr, step.command
    )
    shown: LogEntry = {
        "step": step.id,
        "round": step.before.round,
        "kind": _KINDS.get(type(step.command), "other"),
        "seat": seat,
        "card": hand_card(code, saved.deck, tr) if code else None,
        "story": {**story, "correction": cmd.is_correction(step.command, step.before)},
        "line": after.line,
        "hp": after.hp,
    }
    return _SHOWN.put(key, shown)


def status(namer: Namer) -> str:
    duty, seats, due = turn(namer.table)
    if duty:
        return namer.tr(_WAITING[duty], names=namer.names(seats))
    return namer.tr(_COMING[type(due)]) if due else ""


def deal_view(saved: Saved, tr: Translator) -> DealView:
    table = seen_by(saved.table, None)
    deal, (duty, seats, _) = table.dealt, turn(table)
    steps = open_store().path(saved)
    visible = islice(filter(automatic.is_visible, reversed(steps)), _LOGGED)
    view: DealView = {
        "players": list(deal.players),
        "cards": list(map(len, deal.hands)),
        "packs": list(map(len, deal.packs)),
        "laid": list(map(bool, deal.face_down)),
        "pile": len(deal.pile),
        "discards": len(deal.discards),
        "drafting": not deal.round,
        "laying": bool(deal.round and deal.picking),
        "people": automatic.people(table),
        "alone": automatic.is_alone(table),
        "duty": duty.value if duty else None,
        "waiting": list(seats),
        "status": status(Namer(table, saved.deck, tr)),
        "log": [_shown(step, saved, tr) for step in visible][::-1],
    }
    if remark := remark_view(saved, steps, tr):
        view["remark"] = remark
    if placed := placings(saved, steps, tr):
        view["placings"] = placed
    return view


def _undo_label(step: Step, saved: Saved, tr: Translator) -> str:
    """In company, naming the step would tell whose pass was a real decision."""
    seen = step.id == saved.head and automatic.is_visible(step) and automatic.may_show(step.command)
    if not (seen or automatic.is_alone(saved.table)):
        return tr("The last decision")
    return summary(narrate(step.before, step.events, saved.deck, tr))


def dealt_told(saved: Saved, log: Sequence[LogEntry], tr: Translator) -> Told:
    """A card whose step was undone is hidden again, so Redo names nothing."""
    step = permits.last_decision(saved)
    return {
        "story": log[-1]["story"] if log else None,
        "undo": _undo_label(step, saved, tr) if step else None,
        "redo": tr("What was undone") if saved.redo else None,
    }
