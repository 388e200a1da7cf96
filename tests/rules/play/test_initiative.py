"""The Initiative goes round the chairs, one round each, whoever comes or goes."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.errors import RefusedError
from companion.rules import commands as cmd
from companion.rules.table.line import comrades
from tests.games import A, B, C, Game

NEXT, IMPACT = cmd.Next(), cmd.Impact()


def holders(game, rounds=3):
    """Who holds the Initiative in this round and the following ones."""
    found = []
    for _ in range(rounds):
        found.append(game.table.holder)
        game.do(IMPACT)
    return game.named(found)


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        ([cmd.Leave(A)], "BCD"),
        ([cmd.Kill((A,))], "BCD"),
        ([cmd.Leave(A), NEXT], "BCD"),
        ([cmd.Leave(A), cmd.Leave(B)], "CDC"),
        ([NEXT, NEXT, cmd.Leave(A), IMPACT], "BCD"),
        ([cmd.Kill((A,)), cmd.Revive(A)], "ABC"),
        ([cmd.Kill((A,)), NEXT, cmd.Revive(A)], "ABC"),
        ([cmd.Kill((B,)), IMPACT, cmd.Revive(B)], "BCD"),
        ([cmd.Kill((B,)), IMPACT, NEXT, cmd.Revive(B)], "BCD"),
        ([cmd.Kill((B, C)), IMPACT, cmd.Revive(C), cmd.Revive(B)], "BCD"),
        ([cmd.Kill((B, C)), IMPACT, cmd.Revive(B), cmd.Revive(C)], "BCD"),
        ([cmd.Kill((B,)), IMPACT, NEXT, NEXT, cmd.Revive(B)], "CDA"),
        ([cmd.Kill((B,)), IMPACT, cmd.SetInitiative(A), cmd.Revive(B)], "ABC"),
        ([cmd.Join("E", after=A)], "AEB"),
    ],
)
def test_who_holds_it_in_the_next_three_rounds(commands, expected):
    assert holders(Game("A B C D _").do(*commands)) == expected


def _upset(table, kind, number):
    alive = comrades(table.line)
    dead = [seat for seat in table.seating if seat not in alive]
    if kind in ("die", "leave") and len(alive) > 2:
        seat = alive[number % len(alive)]
        return cmd.Kill((seat,)) if kind == "die" else cmd.Leave(seat)
    if kind == "revive" and dead:
        return cmd.Revive(dead[number % len(dead)])
    if kind == "join":
        return cmd.Join(f"N{len(table.seats)}", after=table.seating[number % len(table.seating)])
    return IMPACT if kind == "impact" else NEXT


KINDS = st.sampled_from(["die", "leave", "revive", "join", "next", "next", "impact", "impact"])


@settings(max_examples=max(settings().max_examples, 200))
@given(st.lists(st.tuples(KINDS, st.integers(0, 9)), min_size=10, max_size=60))
def test_nobody_who_is_in_the_game_is_skipped_or_leads_twice(upsets):
    """A round belongs to whoever revealed first in it, or held the Initiative at its Impact."""
    game, last, leader, present = Game("A B C D E _"), None, None, set(range(5))
    for kind, number in upsets:
        before, command = game.table, _upset(game.table, kind, number)
        try:
            game.do(command)
        except RefusedError:
            continue
        table = game.table
        revealed = len(table.to_reveal) < len(before.to_reveal) and command == NEXT
        ended = table.round > before.round
        if leader is None and (revealed or ended):
            leader = before.initiative if before.announced else before.holder
            if last is not None:
                waiting = {seat for seat in present if before.hp[seat]}
                passed = before.seats_from(last)[1:]
                assert leader != last or not waiting - {last}
                assert leader == last or not waiting & set(passed[: passed.index(leader)])
        if ended:  # A latecomer waits until the Initiative reaches their chair.
            last, leader, present = leader, None, set(table.seating)
