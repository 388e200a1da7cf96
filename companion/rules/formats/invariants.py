"""What is true of every table between two commands, and of the cards that it knows."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from companion.errors import InputError
from companion.rules.effects.choices import Ask, asks, chooser, question
from companion.rules.effects.verbs import meaning
from companion.rules.effects.vocabulary import ACTION_KINDS, GROUPS, Aim, Clause, Kind, Rule, Shot
from companion.rules.table.deal import MAX_ROUNDS, Deal
from companion.rules.table.learnt import MAX_LEARNT, MAX_NOTE, LearntCard, learnt_card
from companion.rules.table.line import comrades
from companion.rules.table.memo import for_latest
from companion.rules.table.setup import (
    MAX_HP,
    MAX_PLAYERS,
    MAX_SEATS,
    MAX_TITLE,
    check_different,
    check_seat,
    clean_name,
)
from companion.rules.table.state import Table
from companion.rules.table.targets import MAX_TARGETS


def _deal_holds(table: Table, deal: Deal) -> dict[str, bool]:
    setup, seats = table.setup, range(len(table.seats))
    laid = {seat: code for seat, code in enumerate(deal.face_down) if code is not None}
    found = [*deal.pile, *deal.discards, *laid.values(), *[gear.code or "" for gear in table.gear]]
    found += [code for cards in deal.hands + deal.packs for code in cards]
    by_seat = (deal.players, deal.hands, deal.packs, deal.face_down)
    picked_from = deal.hands if deal.round else deal.packs
    first_debts = dict(reversed(deal.debts))
    return {
        "cards": sorted(found) == sorted(setup.actions)
        and not Counter(table.discards) - Counter(setup.assaults),
        "hands": all(len(each) == len(seats) for each in by_seat)
        and set(laid) <= set(table.to_reveal)
        and not (deal.round and any(deal.packs)),
        "turns": all(seat in seats and picked_from[seat] for seat in deal.picking)
        and all(seat in table.to_reveal and seat not in laid for seat in deal.picking if deal.round)
        and all(s in seats and 0 < -n < len(deal.hands[s]) for s, n in first_debts.items())
        and (deal.acted is None or deal.acted in seats)
        and 0 <= deal.round <= table.round
        and bool(deal.round or not (table.announced or table.tasks or deal.debts)),
    }


def _holds(table: Table) -> dict[str, bool]:
    seats = range(len(table.seats))
    alive = [seat for seat in seats if table.hp[seat]]
    cards = table.cards
    asked = question(table)
    called_off = bool(table.deal and table.round >= MAX_ROUNDS and table.struck)
    return (_deal_holds(table, table.deal) if table.deal else {}) | {
        "line": table.line.count(None) == 1 and sorted(comrades(table.line)) == alive,
        "hp": len(table.hp) == len(seats) and all(0 <= hp <= MAX_HP for hp in table.hp),
        "names": len(table.names) == len(table.armour) == len(seats),
        "initiative": table.initiative in seats,
        "player": table.player is None or table.player in seats,
        "opener": table.opener in seats,
        "falls": all(fall.seat in fall.line and not table.hp[fall.seat] for fall in table.falls),
        "seats": len(alive) <= MAX_PLAYERS
        and len(seats) <= MAX_SEATS
        and sorted(table.seating) == list(seats),
        "round": table.round >= 1,
        "haunts": all(s in seats and 1 <= at <= MAX_PLAYERS + 1 for s, at in table.haunts),
        "reveals": sorted(table.to_reveal) == [seat for seat in alive if seat in table.to_reveal],
        "assault": table.assault is None or table.assault in cards,
        "learnt": len(table.learnt) <= MAX_LEARNT
        and not (table.learnt and table.deal)
        and all(seat in seats and table.find_learnt(code) for seat, code in table.noted),
        "targets": len(table.targets) <= MAX_TARGETS
        and all(t.position >= 1 and t.damage >= 0 and t.side >= 0 for t in table.targets),
        "written": set(table.written.victims) <= set(seats)
        and 0 <= table.written.damage <= MAX_HP
        and all(_can_perform(clause, Kind.ASSAULT) for clause in table.written.further),
        "equipment": all(
            gear.seat in alive and gear.durability > 0 and (not gear.code or gear.code in cards)
            for gear in table.gear
        ),
        "choices": not table.tasks
        or (
            asked is not None
            and (len(asked.options) > 1 or asked.ask is Ask.ANSWER)
            and all(seat in seats for task in table.tasks for seat in task.held)
            and chooser(table) in seats
            and all(task.code in cards and task.actor in seats for task in table.tasks)
        ),
        "winners": bool(table.winners) == (len(alive) < 2 or called_off)
        and set(table.winners) <= set(seats),
    }


def _refuse(broken: Sequence[str]) -> None:
    if broken:
        raise InputError("No game can reach this state. Look at: {parts}.", parts=", ".join(broken))


def check(table: Table) -> None:
    """Raise `InputError` for a table that no game could have reached."""
    try:
        broken = [part for part, holds in _holds(table).items() if not holds]
    except (LookupError, ValueError):
        broken = ["references"]
    _refuse(broken)
    check_different(clean_name(name) for name in table.names)
    for seat in table.seats:
        check_seat(seat, table.setup)
    _check_learnt(table.learnt)


@for_latest
def _check_learnt(cards: tuple[LearntCard, ...]) -> None:
    for card in cards:
        rule = card.rule
        expected = learnt_card(rule.kind, card.title, rule.effect, rule.durability, card.note)
        playable = rule.kind in (Kind.ASSAULT, *ACTION_KINDS) and _can_play(rule)
        _refuse([] if card == expected and playable and len(card.note) <= MAX_NOTE else ["learnt"])
        clean_name(card.title, MAX_TITLE)


def _can_perform(clause: Clause, kind: Kind) -> bool:
    if not clause.is_plain and (kind is Kind.ASSAULT or isinstance(clause, Shot)):
        return False
    if isinstance(clause, Shot):
        return all(0 <= number <= MAX_HP for number in (clause.damage, clause.side))
    means = meaning(clause.verb)
    if not (1 <= clause.amount <= MAX_HP if means.takes_amount else clause.amount == 0):
        return False
    if clause.up_to and not means.ways:
        return False
    if isinstance(clause, Aim):
        return means.on_targets is not None
    if means.on_another and (kind is Kind.ASSAULT or clause.who in GROUPS):
        return False
    if kind is Kind.ASSAULT and not (clause.is_impersonal and set(asks(clause)) <= {Ask.GEAR}):
        return False
    return means.on_comrades is not None and means.takes_partner == (clause.partner is not None)


def _can_play(rule: Rule) -> bool:
    clauses, shots = rule.effect.clauses, rule.effect.shots
    if any(
        one.either and (other.either or isinstance(other, Shot)) for one, other in pairwise(clauses)
    ):
        return False
    return len(shots) <= MAX_TARGETS and all(_can_perform(clause, rule.kind) for clause in clauses)


def check_rules(rules: Sequence[Rule]) -> None:
    """Raise `InputError` for cards that the engine could not carry out.

    That is far less than `parse_effect` asks: cards made under an older grammar must pass.
    """
    _refuse([rule.code[:20] for rule in rules if not _can_play(rule)][:5])
