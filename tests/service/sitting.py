"""A dealt table, as screens and a host with a clock of its own use it."""

from dataclasses import replace
from itertools import count

from companion.deck.builtin import builtin_deck
from companion.locale import translator
from companion.rules.dealt.position import in_position
from companion.rules.effects.vocabulary import ACTION_KINDS
from companion.rules.formats import codec
from companion.rules.table.setup import Dealing, Player, new_setup
from companion.service.dealt import pace, seats
from companion.service.play import board
from companion.service.request import REFEREE, Request, Viewer
from companion.store.tables import open_store
from tests.routes import call

NAMES = ["Ada", "Lev", "Gio", "Mia", "Uri", "Zoe", "Bea", "Ivo", "Ken", "Pia"]
_PLAYERS = {"p": Player.PERSON, "e": Player.EASY, "h": Player.HARD, "x": Player.EXPERT}
_IDS = count()


def players(letters):
    return tuple(_PLAYERS[letter] for letter in letters)


def envelope(command, seen, device="phone"):
    data = command if isinstance(command, dict) else codec.dump(command)
    return {"id": str(next(_IDS)), "device": device, "seen": seen, "command": data}


def drafted(letters, seed=1, **others):
    """The id of a new table. "pph" seats two people and a hard bot."""
    deck, dealing = builtin_deck(), Dealing(players(letters))
    setup = new_setup(NAMES[: len(letters)], rules=deck.rules, seed=seed, dealing=dealing, **others)
    return open_store().create(setup, deck)


def placed(letters, diagram, hands, **others):
    """A new table in this position, whose deck has enough copies of each card for any hands."""
    deck = builtin_deck()
    rules = [replace(r, count=9) if r.kind in ACTION_KINDS else r for r in deck.rules]
    hands = {name: codes.split() for name, codes in hands.items()}
    setup = in_position(diagram, rules, hands, players=players(letters), **others)
    return open_store().create(setup, deck)


class Sitting:
    """With no seat, the referee acts. The table runs on after everything, as under a host."""

    def __init__(self, table_id, language="en"):
        self.id, self.now, self.wait, self.tr = table_id, 1000.0, None, translator(language)

    @property
    def saved(self):
        return open_store().load(self.id)

    @property
    def table(self):
        return self.saved.table

    def call(self, function, seat=None, data=None):
        viewer = REFEREE if seat is None else Viewer(watching=self.id, seat=seat)
        return call(function, viewer, Request(self.id, self.tr, data, self.now))

    def run(self, seconds=0):
        end = self.now + seconds
        while (wait := pace.advance(self.id, self.now)) is not None and self.now + wait <= end:
            self.now += wait
        self.now, self.wait = end, wait
        return self

    def seat(self, seat):
        return self.call(seats.seat, seat, seat)

    def send(self, seat, command, seen=None):
        seen = self.saved.revision if seen is None else seen
        verdict = self.call(board.command, seat, envelope(command, seen, f"phone {seat}"))
        self.run()
        return verdict

    def do(self, seat, command):
        verdict = self.send(seat, command)
        assert verdict["status"] == "saved", verdict["notice"]
        return self

    def pace(self, seat=None, **wish):
        answer = self.call(seats.set_pace, seat, wish)
        self.run()
        return answer["pace"]

    @property
    def deal(self):
        return self.call(board.table)["view"]["deal"]
