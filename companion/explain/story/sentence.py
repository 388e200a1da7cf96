"""A whole step in one short sentence. Its beats and their reasons are the long form."""

from collections.abc import Sequence

from companion.deck.model import Kind
from companion.explain.story import clauses
from companion.explain.story.beat import Beat, Namer
from companion.explain.story.clauses import Clause
from companion.explain.story.narrate import opening_words, summary
from companion.rules import events as ev
from companion.rules.commands import Choose, Command, NameCard, Pass

_Opening = ev.Revealed | ev.Played | ev.Used


def _predicate(part: Clause, seat: int, namer: Namer) -> str:
    """The clause without its subject, if that is this comrade alone."""
    subject = f"{namer.name(seat)} "
    is_theirs = list(part.seats) == [seat] and part.text.startswith(subject)
    return part.text.removeprefix(subject) if is_theirs else ""


def _listed(parts: Sequence[Clause], namer: Namer) -> str:
    """The clauses in a row. Two about one comrade name them once."""
    is_pair = len(parts) == 2 and len(parts[0].seats) == 1
    if is_pair and (further := _predicate(parts[1], parts[0].seats[0], namer)):
        return namer.tr("{some} and {last}", some=parts[0].text, last=further)
    *some, last = (part.text for part in parts)
    tr = namer.tr
    return tr("{some}, and {last}", some=tr.with_commas(some), last=last) if some else last


def _outcome(events: Sequence[ev.Event], endings: list[Clause], namer: Namer) -> list[Clause]:
    """What matters most: deaths and HP, then the rest of the board, and last of all the hands."""
    kinds = [type(event) for event in events]
    parts = [] if ev.GameEnded in kinds else clauses.hp_changes(events, namer)
    if ev.Struck in kinds or len(parts) > 1 or (endings and ev.Left not in kinds):
        return parts + endings
    change = clauses.on_the_board(events, namer)
    if change is None:
        change = None if parts or endings else clauses.in_the_hands(events, namer)
        return [change] if change else parts + endings
    moved_first = parts and ev.Moved in kinds[: kinds.index(ev.HpChanged)]
    return ([change, *parts] if moved_first else [*parts, change]) + endings


def _opening(event: _Opening, namer: Namer) -> tuple[int, str]:
    """Whose card it is, and the words that say so."""
    tr = namer.tr
    if isinstance(event, ev.Used):
        seat = event.source.seat
        return seat, tr(
            "{name} uses {card}", name=namer.name(seat), card=namer.source(event.source)
        )
    values = {"name": namer.name(event.seat), "card": namer.card(event.code or "")}
    if isinstance(event, ev.Played):
        return event.seat, tr("{name} plays {card}", **values)
    return event.seat, tr("{name} reveals {card}", **values)


def _is_wasted(events: Sequence[ev.Event], namer: Namer) -> bool:
    """Whether a card that has changed nothing so far is also finished."""
    first = events[0]
    if isinstance(first, ev.Revealed):
        rule = namer.table.cards.get(first.code or "")
        if rule and rule.kind is Kind.EVENT:
            return True
    waits = any(isinstance(event, ev.Waiting) and event.tasks for event in events)
    return not waits and any(isinstance(event, ev.Fizzled | ev.Unmet) for event in events)


def _card(seat: int, opening: str, parts: Sequence[Clause], namer: Namer) -> str:
    """`Ada plays Sprint and steps back`, or `Ada plays Bayonet: Lev dies`."""
    if len(parts) == 1 and (further := _predicate(parts[0], seat, namer)):
        return namer.tr("{some} and {last}", some=opening, last=further)
    return f"{opening}: {_listed(parts, namer)}"


def _setting(event: ev.Event, namer: Namer) -> str:
    """For the steps that play nothing, where their beat says too little or speaks of turns."""
    tr, turns = namer.tr, namer.table.options.turns
    if isinstance(event, ev.OptionsSet) and event.options.turns != turns:
        return tr("The board stops following turns.") if turns else tr("The board follows turns.")
    if isinstance(event, ev.ClockSet) and not turns:
        return tr("It is now round {n}.", n=event.round)
    return ""


def _bare(events: Sequence[ev.Event], parts: Sequence[Clause], namer: Namer) -> str:
    """An outcome with no card to name. It is empty where the headline says more, as briefly."""
    tr, table = namer.tr, namer.table
    text = _listed(parts, namer)
    kinds = [type(event) for event in events]
    own = [event.seat for event in events if isinstance(event, ev.Entered)]
    if len(parts) == 1 and ev.Died not in kinds and kinds.count(ev.HpChanged) == 1 and not own:
        return ""  # It gives the HP that are left.
    laid = [e for e in events if isinstance(e, ev.TargetSet) and e.index >= len(table.targets)]
    if len(laid) == 1 and not own:
        return ""  # It gives the shape and the damage.
    for event in events:
        if isinstance(event, ev.Entered) and event.out_of_turn:
            return f"{opening_words(event, namer)} {text}"
    if own and own[0] is not None and list(parts[0].seats) != own:
        opening = tr("{name}'s card:", name=namer.name(own[0]))
        return f"{opening} {text}"
    named = parts[0].seats and text.startswith(namer.name(parts[0].seats[0]))
    return text if named else text[:1].upper() + text[1:]


def _worded(events: Sequence[ev.Event], namer: Namer, command: Command | None) -> str:
    if len(events) == 1 and isinstance(events[0], ev.Moved) and not namer.table.tasks:
        return clauses.move(events[0], namer).text  # Each preview of a drag comes this way.
    if events and isinstance(events[0], ev.Learnt):  # The rest of the step is told by its title.
        named = namer._replace(table=events[0].apply(namer.table))
        if len(events) == 1 and namer.table.find_learnt(events[0].card.rule.code):
            return ""
        if isinstance(command, NameCard) or len(events) == 1:
            return namer.tr("The card is called {card}", card=events[0].card.title)
        return _worded(events[1:], named, command)
    kinds, endings = set(map(type, events)), clauses.endings(events, namer)
    if ev.Struck in kinds:
        if parts := _outcome(events, endings, namer):
            return namer.tr("Impact: {hits}.", hits=_listed(parts, namer))
        return namer.tr("Impact: nobody is hurt.")
    if kinds & {ev.Announced, ev.AssaultLaid, ev.Revived} and not endings:
        return ""
    for index, event in enumerate(events):
        if isinstance(event, _Opening) and not (isinstance(event, ev.Revealed) and not event.code):
            seat, opening = _opening(event, namer)
            if parts := _outcome(events[index:], endings, namer):
                return _card(seat, opening, parts, namer)
            wasted = _is_wasted(events[index:], namer)
            return namer.tr("{played}, to no effect", played=opening) if wasted else opening
    parts = _outcome(events, endings, namer)
    if not parts:
        return _setting(events[0], namer) if events else ""
    if namer.table.tasks and isinstance(command, Choose | Pass):
        task = namer.table.tasks[-1]
        values = {"name": namer.name(task.actor), "card": namer.card(task.code)}
        return _card(task.actor, namer.tr("{name} resolves {card}", **values), parts, namer)
    return _bare(events, parts, namer)


def sentence(
    events: Sequence[ev.Event], beats: Sequence[Beat], namer: Namer, command: Command | None = None
) -> str:
    """What these events did to the namer's table. For any not known here, it is their headline.

    Only the command can say that they are the rest of a card that was waiting for a choice.
    """
    text = _worded(events, namer, command) or summary(beats)
    return text if not text or text.endswith((".", "?", "!")) else f"{text}."
