"""A club for the tests of players: games that are begun and finished as the screens do it."""

import secrets

from companion.cli.main import main
from companion.service.club import standings
from companion.service.play import board
from companion.service.request import REFEREE, Request
from companion.service.setup import form
from companion.store.tables import open_store


def seating(*seats, **more):
    """A seat is a name, or all its fields."""
    return {"seats": [{"name": s} if isinstance(s, str) else s for s in seats], **more}


def begin(*seats, **more):
    return form.create(REFEREE, Request(data=seating(*seats, **more)))["id"]


def send(game, **command):
    seen = open_store().load(game).revision
    sent = {"id": secrets.token_hex(4), "device": "test", "seen": seen, "command": command}
    assert board.command(REFEREE, Request(game, data=sent))["status"] == "saved"


def finish(game):
    """The first seat wins, and the last one falls first."""
    for seat in range(len(open_store().load(game).table.names) - 1, 0, -1):
        send(game, type="kill", seats=[seat])
    return game


def played(*seats):
    return finish(begin(*seats))


def games_and_wins():
    rows = standings.standings(standings.club(open_store()).games)
    return {row.player.name: (row.games, row.wins) for row in rows}


def frontline(capsys, *arguments, status=0):
    assert main(list(arguments)) == status
    return capsys.readouterr()
