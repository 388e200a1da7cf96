"""One seat's cards and what it may do with them, in words."""

from typing import TypedDict

from companion.bots.moves import code_of
from companion.explain.story.beat import Namer
from companion.explain.story.variants import position_words
from companion.locale import N_, Translator
from companion.rules import commands as cmd
from companion.rules.dealt.turns import Duty, turn
from companion.rules.dealt.view import in_the_open, seen_by
from companion.rules.effects.choices import question
from companion.rules.formats import codec
from companion.rules.legal import Decision, legal
from companion.rules.play.ruling import damage_to
from companion.rules.standing import openers
from companion.rules.table.state import Table
from companion.service.dealt import automatic
from companion.service.views.cards import HandCard, hand_card
from companion.service.views.deal import status
from companion.service.views.question import ask_words, option_label
from companion.store.model import Saved

_LABELS: dict[type, str] = {
    cmd.Keep: N_("Keep {card}"),
    cmd.Lay: N_("Lay {card}"),
    cmd.Discard: N_("Discard {card}"),
    cmd.Play: N_("Play {card} now"),
    cmd.Use: N_("Use {card}"),
}


class PlayView(TypedDict):
    command: dict[str, object]
    code: str | None
    """The card that it is about."""
    label: str


class HandView(TypedDict):
    seat: int
    hand: list[str]
    pack: list[str]
    laid: str | None
    cards: dict[str, HandCard]
    """By code: those three, and what the seat can use."""
    legal: list[dict[str, object]]
    plays: list[PlayView]
    """One for each legal command."""
    duty: str | None
    prompt: str


def plays_of(table: Table, seat: int) -> list[Decision]:
    """A bot needs no help, and would be gone by the time that it came."""
    return legal(table, seat) if automatic.is_person(table, seat) else []


def play_view(command: Decision, namer: Namer) -> PlayView:
    table, tr, data = namer.table, namer.tr, codec.dump(command)
    if isinstance(command, cmd.Pass):
        return {"command": data, "code": None, "label": tr("Pass")}
    if isinstance(command, cmd.Haunt):
        label = tr("Haunt {place}", place=position_words(command.position, namer))
        return {"command": data, "code": None, "label": label}
    if isinstance(command, cmd.Choose):
        asked = question(table)
        assert asked
        label = option_label(asked, command.option, namer)
        return {"command": data, "code": asked.task.code, "label": label}
    code = code_of(table, command) if isinstance(command, cmd.Use) else command.code
    label = tr(_LABELS[type(command)], card=namer.card(code))
    return {"command": data, "code": code, "label": label}


def _last_chance(seat: int, namer: Namer) -> str:
    table, tr = namer.table, namer.tr
    if len(legal(table, seat)) == 1:
        return tr("You have nothing to play before Impact.")
    if table.options.forecast and (damage := damage_to(in_the_open(table), seat)):
        if damage >= table.hp[seat]:
            return tr("Impact would kill you: play something now, or pass.")
        return tr("Impact would cost you {n} HP: play something now, or pass.", n=damage)
    return tr("Last chance before Impact: play something now, or pass.")


def _task(duty: Duty, seat: int, namer: Namer) -> str:
    table, tr = namer.table, namer.tr
    if duty is Duty.KEEP:
        return tr("Keep one of these cards, and the rest go to the left.")
    if duty is Duty.LAY:
        return tr("Choose a card to lay face down.")
    if duty is Duty.HAUNT:
        return tr("Pick a position to haunt. Whoever ends up by the most ghosts loses 2 HP.")
    if duty is Duty.DISCARD:
        owed = -next(debt.cards for debt in table.dealt.debts if debt.seat == seat)
        return tr.n("Choose {n} card to discard.", "Choose {n} cards to discard.", owed)
    if duty is Duty.CHOOSE and (asked := question(table)):
        return f"{namer.card(asked.task.code)}: {ask_words(asked, namer)}"
    if duty is Duty.TRIGGER:
        fired = [namer.source(source) for source, _ in table.prompts if source.seat == seat]
        return tr("You may use {cards} now, or pass.", cards=tr.join(list(dict.fromkeys(fired))))
    if duty is Duty.OPENING:
        cards = tr.join(list(dict.fromkeys(map(namer.source, openers(table, seat)))))
        return tr("The round starts: you may use {cards}, or pass.", cards=cards)
    if duty is Duty.ANSWER:
        event = table.tasks[-1]
        values = {"name": namer.name(event.actor), "card": namer.card(event.code)}
        if len(legal(table, seat)) == 1:
            return tr("You have no answer to {card}.", **values)
        return tr("{name} plays {card}: answer it, or pass.", **values)
    return _last_chance(seat, namer)


def _prompt(seat: int, duty: Duty | None, namer: Namer) -> str:
    table, tr = namer.table, namer.tr
    if table.winners == (seat,):
        return tr("You have won.")
    if len(table.winners) == 1:
        return tr("{name} has won.", name=namer.name(table.winners[0]))
    if table.winners:
        return tr("The game is a draw between {names}.", names=namer.names(table.winners))
    if seat in table.leavers:
        return tr("You have left the game.")
    if not (table.hp[seat] or table.options.ghosts):
        return tr("You have fallen, and can watch the rest.")
    if not automatic.is_person(table, seat):
        return tr("A bot is playing this seat. The referee can hand it back.")
    if not (duty or table.hp[seat]):
        return tr("You are a ghost, and haunt the line when each Assault is shown.")
    if duty:
        return _task(duty, seat, namer)
    if turn(table).duty is Duty.LAST_CHANCE and automatic.timed_pass(table) and legal(table, seat):
        return tr("Last chance before Impact: you can play something now.")
    return status(namer)


def hand_view(saved: Saved, seat: int, tr: Translator) -> HandView:
    table = seen_by(saved.table, seat)
    deal, namer = table.dealt, Namer(table, saved.deck, tr)
    plays = [play_view(command, namer) for command in plays_of(table, seat)]
    now = turn(table)
    duty = now.duty if plays and seat in now.seats else None
    codes = [*deal.hands[seat], *deal.packs[seat], deal.face_down[seat]]
    codes += [play["code"] for play in plays]
    return {
        "seat": seat,
        "hand": list(deal.hands[seat]),
        "pack": list(deal.packs[seat]),
        "laid": deal.face_down[seat],
        "cards": {code: hand_card(code, saved.deck, tr) for code in codes if code},
        "legal": [play["command"] for play in plays],
        "plays": plays,
        "duty": duty.value if duty else None,
        "prompt": _prompt(seat, duty, namer),
    }
