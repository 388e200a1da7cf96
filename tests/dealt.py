"""Dealt tables for tests: small positions, and random whole games."""

from companion.deck.builtin import builtin_deck
from companion.rules import commands as cmd
from companion.rules.dealt.position import in_position
from companion.rules.dealt.turns import due, waiting_for
from companion.rules.decide import resolve
from companion.rules.legal import legal
from companion.rules.table.line import comrades
from companion.rules.table.setup import Dealing, Player, new_setup
from companion.rules.table.state import start
from tests.games import Game

NAMES = "ABCDEFGHIJ"


def dealt_setup(players=3, seed=1, rules=None, player=Player.PERSON, top=(), **others):
    rules = builtin_deck().rules if rules is None else rules
    dealing = Dealing((player,) * players, *top)
    return new_setup(NAMES[:players], rules=rules, seed=seed, dealing=dealing, **others)


class Dealt(Game):
    """`Dealt("A B _", {"A": "M1 E1"}, M1="self back 1", ...)`, with 20 copies of each card.

    Unless `A1` says otherwise, the Assault does 1 damage to position 1.
    """

    def __init__(self, diagram, hands, hp=None, gear=None, abilities=(), top="", **effects):
        effects = {"A1": "special front 1 1", "M0": "self armour 1"} | effects
        super().__init__(diagram, abilities=abilities, **effects)
        rules = [
            type(r)(r.code, r.kind, r.effect, 20, r.durability) for r in self.table.setup.rules
        ]
        self.table = start(
            in_position(
                diagram,
                rules,
                {name: codes.split() for name, codes in hands.items()},
                seats=self.table.names,
                hp=hp,
                gear={name: codes.split() for name, codes in (gear or {}).items()},
                actions=top.split(),
            )
        )

    def run(self):
        """On to the next decision."""
        while step := due(self.table):
            self.do(step)
        return self

    def hand(self, seat):
        return " ".join(self.table.deal.hands[seat])

    @property
    def waiting(self):
        return self.named(waiting_for(self.table))


def _correction(table, dice):
    seat = dice.choice(comrades(table.line))
    dead = [each for each, hp in enumerate(table.hp) if not hp]
    found = [
        cmd.ChangeHp(seat, dice.choice([-1, 1])),
        cmd.Kill((seat,)),
        cmd.Leave(seat),
        cmd.Place(seat, 1),
        cmd.SetInitiative(seat),
        cmd.SetPlayer(seat, dice.choice(list(Player))),
        cmd.Enter(cmd.Guard(seat, 1, False), cmd.Entry.CORRECTION),
        *[cmd.SetDurability(gear.id, 0) for gear in table.gear[:1]],
    ]
    if len(table.line) <= 10:
        found += [cmd.Revive(each) for each in dead[:3]]
        if table.deal.round and not table.announced and len(table.seats) < 12:
            found += [cmd.Join(f"Late {len(table.seats)}")] * 3
    return dice.choice(found)


def random_dealt_game(setup, dice, corrections=0.03):
    """Yields the table before, the command and its outcome. Seats also act out of turn."""
    table = start(setup)
    while not table.winners:
        roll, waited = dice.random(), waiting_for(table)
        if roll < corrections:
            command = _correction(table, dice)
        elif roll < 0.15 and (unasked := legal(table, dice.choice(table.seating))):
            command = dice.choice(unasked)
        else:
            command = dice.choice(legal(table, dice.choice(waited))) if waited else due(table)
        outcome = resolve(table, command)
        yield table, command, outcome
        table = outcome.table
