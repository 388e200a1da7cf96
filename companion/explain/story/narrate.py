"""Events as a story. The board, the history, the rulings desk and the command line all tell it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import assert_never

from companion.deck.model import Deck, Kind
from companion.explain.manual import reasons
from companion.explain.story import dealt, movement, strikes, variants, words
from companion.explain.story.beat import Beat, Namer
from companion.locale import Translator
from companion.rules import events as ev
from companion.rules.effects.choices import chooser, chosen_comrade
from companion.rules.effects.vocabulary import Verb
from companion.rules.table.line import position_of
from companion.rules.table.state import Table


def _by_hand(code: str, namer: Namer) -> Iterator[Beat]:
    """The reminder that a card without a known effect is the referee's to resolve."""
    rule = namer.table.cards[code]
    if not rule.effect.clauses and not namer.table.find_learnt(code):
        text = namer.tr("Enter what {card} does by hand.", card=namer.card(code))
        yield Beat(text, instruction=True)


def _readings(code: str, namer: Namer) -> tuple[reasons.Reason, ...]:
    return words.readings_of_play(namer.table.cards[code])


def _revealed(event: ev.Revealed, namer: Namer) -> Iterator[Beat]:
    tr, name = namer.tr, namer.name(event.seat)
    if event.code is None:
        if namer.table.deal:
            yield Beat(tr("{name} laid no card.", name=name), (reasons.HANDS,), focus=(event.seat,))
        else:
            yield Beat(tr("{name} reveals.", name=name), focus=(event.seat,))
        return
    text = tr("{name} reveals {card}.", name=name, card=namer.card(event.code))
    kind = namer.table.cards[event.code].kind
    why = _readings(event.code, namer) if kind is Kind.MANOEUVRE else ()
    yield Beat(text, why, focus=(event.seat,), headline=True)
    if kind is Kind.EVENT:
        yield Beat(tr("An event laid face down does nothing."), (reasons.FACE_DOWN_EVENT,))
    elif kind is Kind.MANOEUVRE:
        yield from _by_hand(event.code, namer)


def opening_words(event: ev.Entered, namer: Namer) -> str:
    tr = namer.tr
    if event.seat is None:
        text = tr("An ability:") if event.by_ability else tr("An event:")
    elif event.by_ability:
        text = tr("{name}'s ability:", name=namer.name(event.seat))
    elif event.out_of_turn:
        text = tr("{name}'s event:", name=namer.name(event.seat))
    else:
        text = tr("{name}'s card:", name=namer.name(event.seat))
    return text


def _hp_changed(event: ev.HpChanged, namer: Namer) -> Iterator[Beat]:
    tr, before = namer.tr, namer.table.hp[event.seat]
    values = {"name": namer.name(event.seat), "n": abs(event.hp - before), "hp": event.hp}
    start, options = namer.table.seats[event.seat].hp, namer.table.options
    if event.delta < 0:
        text = tr("{name} loses {n} HP and has {hp}.", **values)
    elif event.hp > before:
        text = tr("{name} gains {n} HP and has {hp}.", **values)
    else:
        text = tr("{name} cannot heal any further.", **values)
    capped = event.hp < before + event.delta
    yield Beat(text, (reasons.HEALING,) if capped else (), focus=(event.seat,), headline=True)
    if event.hp > max(before + event.delta, 0):
        yield variants.last_hp_kept(event.seat, namer)
    if event.hp > max(start, before) and options.healing_cap and options.turns:
        text = tr("That is more than the starting {n} HP: healing alone stops there.", n=start)
        yield Beat(text, (reasons.HEALING,))


def _instructed(event: ev.Instructed, namer: Namer) -> Beat:
    tr = namer.tr
    values = {
        "names": namer.names(event.seats),
        "cards": tr.n("{n} card", "{n} cards", event.amount),
    }
    if event.verb is Verb.DRAW:
        text = tr.n(
            "{names}: draw {cards}.", "{names}: draw {cards} each.", len(event.seats), **values
        )
    else:
        text = tr.n(
            "{names}: discard {cards}.",
            "{names}: discard {cards} each.",
            len(event.seats),
            **values,
        )
    return Beat(text, (reasons.HANDS,), focus=event.seats, instruction=not namer.table.deal)


def _exchanged(event: ev.Exchanged, namer: Namer) -> Beat:
    tr = namer.tr
    seats = (event.seat,) if event.other is None else (event.seat, event.other)
    if event.other is None:
        text = tr("{name} jumps to the empty position.", name=namer.name(event.seat))
    else:
        text = tr("{names} change places.", names=namer.names(seats))
    return Beat(text, (reasons.CHANGING_PLACES,), event.line, seats, headline=True)


def _revived(event: ev.Revived, namer: Namer) -> Iterator[Beat]:
    tr, name = namer.tr, namer.name(event.seat)
    text = tr("{name} is back in the line with {n} HP.", name=name, n=event.hp)
    yield Beat(text, (), event.line, (event.seat,), headline=True)
    if event.gear:
        cards = tr.join([namer.gear(gear) for gear in event.gear])
        yield Beat(tr("{name} has {cards} again.", name=name, cards=cards))
    if event.to_reveal and namer.table.options.turns:
        yield Beat(tr("{name} has yet to reveal.", name=name), (reasons.REVEAL,))


def _game_ended(event: ev.GameEnded, namer: Namer) -> Beat:
    tr, names = namer.tr, namer.names(event.winners)
    if len(event.winners) > 1 and any(namer.table.hp):
        text = tr("After {n} rounds, {names} share a draw.", n=namer.table.round, names=names)
        return Beat(text)
    if len(event.winners) > 1:
        text = tr("Nobody is left: {names} share a draw.", names=names)
    elif any(namer.table.hp):
        return Beat(tr("{name} is the last one alive, and wins.", name=names), (reasons.VICTORY,))
    else:
        text = tr("Nobody is left, and {name} wins for having had the most HP.", name=names)
    return Beat(text, (reasons.NOBODY_LEFT,))


def _clock_set(event: ev.ClockSet, namer: Namer) -> str:
    tr = namer.tr
    if not event.announced:
        return tr("It is now round {n}, before the Assault.", n=event.round)
    if event.to_reveal:
        name = namer.name(event.to_reveal[0])
        return tr("It is now round {n}, and {name} reveals.", n=event.round, name=name)
    return tr("It is now round {n}, just before Impact.", n=event.round)


def _round_beats(event: ev.RoundEvent, namer: Namer) -> Iterator[Beat]:
    tr, table = namer.tr, namer.table
    match event:
        case ev.Reshuffled():
            yield Beat(tr("The Assault deck is reshuffled."), (reasons.EMPTY_DECK,))
        case ev.Announced(code, targets):
            yield from strikes.announced(namer.card(code), targets, namer)
            yield from _by_hand(code, namer)
        case ev.AssaultLaid(card, targets):
            yield from strikes.announced(card.title, targets, namer)
        case ev.RevealsBegan() if not table.options.turns:
            pass
        case ev.RevealsBegan(order):
            text = tr("Everyone lays a card. {name} reveals first.", name=namer.name(order[0]))
            yield Beat(text, (reasons.REVEAL,))
        case ev.Revealed():
            yield from _revealed(event, namer)
        case ev.TargetSet():
            yield strikes.target_set(event, namer)
        case ev.AssaultWritten():
            yield strikes.assault_written(event, namer)
        case ev.AssaultCancelled():
            yield Beat(tr("This round's Assault is cancelled."))
        case ev.Struck():
            yield from strikes.struck(event, namer)
        case ev.RoundEnded(seat) if table.deal:
            text = tr("{name} takes the Initiative.", name=namer.name(seat))
            yield Beat(text, (reasons.PASS,) if all(table.hp) else (reasons.PASS, reasons.SEATS))
        case ev.RoundEnded(seat):
            text = tr("Refill to five cards. {name} takes the Initiative.", name=namer.name(seat))
            yield Beat(text, (reasons.PASS,) if all(table.hp) else (reasons.PASS, reasons.SEATS))
        case ev.GameEnded():
            yield _game_ended(event, namer)
        case ev.ClockSet():
            yield Beat(_clock_set(event, namer), headline=True)
        case ev.OptionsSet():
            yield Beat(tr("The game's options change."), headline=True)
        case _:
            assert_never(event)


def _comrade_beats(event: ev.ComradeEvent, namer: Namer) -> Iterator[Beat]:
    tr = namer.tr
    match event:
        case ev.Moved():
            yield from movement.moved(event, namer)
        case ev.Died():
            yield from movement.died(event, namer)
        case ev.Left():
            yield from movement.left(event, namer)
        case ev.Joined():
            yield movement.joined(event, namer)
        case ev.HpChanged():
            yield from _hp_changed(event, namer)
        case ev.Guarded():
            yield from strikes.guarded(event, namer)
        case ev.Exchanged():
            yield _exchanged(event, namer)
        case ev.Reversed(line):
            yield Beat(tr("The line is reversed."), (reasons.REVERSING,), line, headline=True)
        case ev.InitiativeTaken(seat):
            text = tr("{name} takes the Initiative.", name=namer.name(seat))
            yield Beat(text, focus=(seat,), headline=True)
        case ev.Placed(seat, line):
            position = position_of(line, seat)
            text = tr("{name} is put on position {n}.", name=namer.name(seat), n=position)
            yield Beat(text, (), line, (seat,), headline=True)
        case ev.Revived():
            yield from _revived(event, namer)
        case ev.Renamed(seat, name):
            text = tr("{old} is now called {new}.", old=namer.name(seat), new=name)
            yield Beat(text, headline=True)
        case ev.CharacterRenamed(seat):
            title = namer._replace(table=event.apply(namer.table)).character_title(seat)
            text = tr("{name} now plays as {title}.", name=namer.name(seat), title=title)
            if not title:
                text = tr("{name}'s character no longer has a name.", name=namer.name(seat))
            yield Beat(text, headline=True)
        case _:
            assert_never(event)


def _card_beats(event: ev.CardEvent, namer: Namer) -> Iterator[Beat]:
    tr = namer.tr
    match event:
        case ev.Played(seat, code):
            text = tr("{name} plays {card}.", name=namer.name(seat), card=namer.card(code))
            yield Beat(text, _readings(code, namer), focus=(seat,), headline=True)
            yield from _by_hand(code, namer)
        case ev.Entered():
            yield Beat(opening_words(event, namer), headline=True, opening=True)
        case ev.Learnt() if namer.table.find_learnt(event.card.rule.code):
            yield Beat(tr("The card {card} changes.", card=event.card.title))
        case ev.Learnt():
            yield Beat(tr("The card {card} is new to this game.", card=event.card.title))
        case ev.NoteShown(_, code):
            note = (learnt := namer.table.find_learnt(code)) and learnt.note
            yield Beat(f"{namer.card(code)}: {note}")
        case ev.AbilityMarked(seat, True):
            yield Beat(tr("{name}'s ability is used.", name=namer.name(seat)), headline=True)
        case ev.AbilityMarked(seat):
            yield Beat(tr("{name}'s ability is ready again.", name=namer.name(seat)), headline=True)
        case ev.Used(source):
            text = tr(
                "{name} uses {card}.", name=namer.name(source.seat), card=namer.source(source)
            )
            rule = namer.table.rule_of(source)
            why = _readings(rule.code, namer) if rule else ()
            yield Beat(text, why, focus=(source.seat,), headline=True)
            if rule:
                yield from _by_hand(rule.code, namer)
        case ev.Equipped(gear) | ev.Worn(gear):
            values = {"name": namer.name(gear.seat), "card": namer.gear(gear), "n": gear.durability}
            if isinstance(event, ev.Equipped):
                text = tr("{name} now has {card}, with durability {n}.", **values)
            elif gear.durability:
                text = tr("{card} ({name}) has durability {n}.", **values)
            else:
                text = tr("{card} ({name}) is worn out and discarded.", **values)
            yield Beat(text, words.readings_of_wear(namer.table), focus=(gear.seat,))
        case ev.Stolen() | ev.Stopped() | ev.Unmet():
            yield words.beat(event, namer)
        case ev.Prompted(prompt):
            name, card = namer.name(prompt.source.seat), namer.source(prompt.source)
            yield Beat(tr("{name} may use {card}.", name=name, card=card), (reasons.TRIGGERS,))
        case ev.Instructed(verb=Verb.DRAW) if namer.table.deal:
            pass  # The draws tell of themselves.
        case ev.Instructed():
            yield _instructed(event, namer)
        case ev.Cancelled(seats) if namer.table.deal:
            yield from dealt.cancelled(seats, namer)
        case ev.Cancelled(seats):
            text = tr("{names}: discard your face-down card unrevealed.", names=namer.names(seats))
            yield Beat(text, focus=seats, instruction=True)
        case ev.Fizzled(code):
            text = tr("Part of {card} has nothing to act on.", card=namer.card(code))
            yield Beat(text, (reasons.AS_FAR_AS_POSSIBLE,))
        case ev.Dropped(code, seat):
            text = tr("The rest of {card} is left undone.", card=namer.card(code))
            gone = reasons.COMING_AND_GOING if seat in namer.table.leavers else reasons.EARLY_DEATH
            overlooked = namer.table.struck and namer.table.find_learnt(code) is not None
            yield Beat(text, () if namer.table.hp[seat] else (gone,), instruction=overlooked)
        case ev.Waiting():
            pass
        case _:
            assert_never(event)


def worth_telling(events: Iterable[ev.Event]) -> Iterator[ev.Event]:
    """Several parts in a row with nothing to act on are told once."""
    last = None
    for event in events:
        if not (isinstance(event, ev.Fizzled) and event == last):
            yield event
        last = event


def beats_of(event: ev.Event, namer: Namer) -> Iterator[Beat]:
    """What one event does to the namer's table."""
    for beat in _beats(event, namer):
        # A title such as "Are You Quite Sure?" ends its sentence by itself.
        yield beat._replace(text=beat.text[:-1]) if beat.text.endswith(("?.", "!.")) else beat


def _beats(event: ev.Event, namer: Namer) -> Iterator[Beat]:
    if isinstance(event, ev.RoundEvent):
        return _round_beats(event, namer)
    if isinstance(event, ev.ComradeEvent):
        return _comrade_beats(event, namer)
    if isinstance(event, ev.DealtEvent):
        return dealt.beats(event, namer)
    if isinstance(event, ev.VariantEvent):
        return variants.beats(event, namer)
    return _card_beats(event, namer)


def _run_on(beats: list[Beat]) -> list[Beat]:
    """Join an opening to the beat that says what its card did."""
    for index, beat in enumerate(beats[:-1]):
        if beat.opening:
            rest = beats[index + 1 :]
            main = next((place for place, each in enumerate(rest) if each.headline), 0)
            rest[main] = rest[main]._replace(text=f"{beat.text} {rest[main].text}", headline=True)
            return beats[:index] + rest
    return beats


def narrate(
    before: Table, events: Iterable[ev.Event], deck: Deck | None, tr: Translator
) -> list[Beat]:
    """What these events did to a table, beat by beat. All of it is plain text."""
    beats: list[Beat] = []
    table = before
    for event in worth_telling(events):
        beats += beats_of(event, Namer(table, deck, tr))
        table = event.apply(table)
    if not beats and table.tasks:  # One choice was made, and the card asks for another.
        namer, task = Namer(table, deck, tr), table.tasks[-1]
        values = {"name": namer.name(chooser(table)), "card": namer.card(task.code)}
        if before.answering:
            text = tr("No answer to {card}.", **values)
        elif chooser(table) != task.actor and not task.picks:
            text = tr("{name} must choose for {card}.", **values)
        elif (chosen := chosen_comrade(table, task)) is None:
            text = tr("{name} chooses for {card}.", **values)
        else:
            text = tr("{name} chooses {other} for {card}.", other=namer.name(chosen), **values)
        beats.append(Beat(text))
    return _run_on(beats)


def summary(beats: Sequence[Beat]) -> str:
    """One sentence for a whole step, as Undo shows it."""
    return next((beat.text for beat in beats if beat.headline), beats[0].text if beats else "")
