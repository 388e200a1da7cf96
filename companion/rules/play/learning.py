"""Commands that bring a card of their own. Once learnt, it is played as a deck's card is."""

from companion.errors import RefusedError
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.effects.vocabulary import ACTION_KINDS, Kind
from companion.rules.formats.phrases import parse_effect
from companion.rules.outcome import MAX_DURABILITY, Outcome
from companion.rules.play import cards, checks
from companion.rules.table.learnt import MAX_LEARNT, MAX_NOTE, LearntCard, learnt_card
from companion.rules.table.setup import MAX_HP, MAX_TITLE, clean_name
from companion.rules.table.state import UNWRITTEN, Written


def checked(card: cmd.OwnCard) -> LearntCard:
    """The card as a table holds it, or a refusal."""
    if card.kind not in (Kind.ASSAULT, *ACTION_KINDS):
        raise RefusedError("Only an Assault or an action card can be played.")
    note = " ".join(card.note.encode(errors="replace").decode().split())
    if len(note) > MAX_NOTE:
        raise RefusedError("A note has {most} characters at most.", most=MAX_NOTE)
    title, effect = clean_name(card.title, MAX_TITLE), parse_effect(card.effect, card.kind)
    durability = checks.within(card.durability, 1, MAX_DURABILITY)
    return learnt_card(card.kind, title, effect, durability, note)


def _learn(outcome: Outcome, own: cmd.OwnCard) -> LearntCard:
    card, table = checked(own), outcome.table
    known = table.find_learnt(card.rule.code)
    if known is None and len(table.learnt) >= MAX_LEARNT:
        raise RefusedError("One game can learn {most} cards at most.", most=MAX_LEARNT)
    if card != known:
        if any(task.code == card.rule.code for task in table.tasks):
            cards.drop_waiting(outcome)  # Its choices so far were for another effect.
        outcome.add(ev.Learnt(card))
    return card


def _rewrite(outcome: Outcome, written: Written) -> None:
    if written != outcome.table.written:
        outcome.add(ev.AssaultWritten(written))


def _show_note(outcome: Outcome, card: LearntCard, seat: int) -> None:
    if card.note and card.rule.kind is not Kind.EQUIPMENT and not outcome.table.winners:
        outcome.add(ev.NoteShown(seat, card.rule.code))


def play(outcome: Outcome, command: cmd.PlayOwn) -> None:
    card = _learn(outcome, command.card)
    if card.rule.kind is Kind.ASSAULT:
        cards.lay_assault(outcome, card.rule.code, drawn=False)
        _rewrite(outcome, UNWRITTEN)
    elif command.seat is None:
        cards.reveal(outcome, card.rule.code)
        (seat,) = [event.seat for event in outcome.events if isinstance(event, ev.Revealed)]
        _show_note(outcome, card, seat)
    else:
        cards.play(outcome, command.seat, card.rule.code)
        _show_note(outcome, card, command.seat)


def lay_assault(outcome: Outcome, command: cmd.LayAssault) -> None:
    play(outcome, cmd.PlayOwn(cmd.OwnCard(Kind.ASSAULT, command.title, command.effect)))
    if command.ticks:
        _rewrite(outcome, Written(damage=checks.within(command.ticks, 1, MAX_HP)))


def name(outcome: Outcome, command: cmd.NameCard) -> None:
    """What has been entered stays as it is, and now has a title and perhaps a note."""
    table, card = outcome.table, _learn(outcome, command.card)
    rule = card.rule
    if rule.kind is Kind.ASSAULT:
        outcome.add(ev.Announced(rule.code, table.targets, drawn=False))
        _rewrite(outcome, Written(table.written.victims if rule.effect.asks_for_ticks else ()))
        cards.begin_reveals(outcome)
    elif command.seat is not None and rule.kind is Kind.EQUIPMENT:
        seat = checks.alive(table, command.seat)
        unnamed = [gear for gear in table.gear if gear.seat == seat and not gear.code]
        if unnamed and unnamed[-1].id == table.last_gear_id:
            outcome.add(ev.Worn(unnamed[-1]._replace(code=rule.code, durability=rule.durability)))
        else:
            cards.equip(outcome, seat, rule.durability, code=rule.code)
    elif command.seat is not None:
        _show_note(outcome, card, checks.seated(table, command.seat))
    if not outcome.events:  # The card was known already, but a step must tell something.
        outcome.add(ev.Learnt(card))
