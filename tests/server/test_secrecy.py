"""Two tables that differ only in what a viewer cannot see give that viewer the same bytes."""

import json
import random
import re
import shutil
from dataclasses import replace
from itertools import groupby, islice
from math import inf

import pytest
from starlette.testclient import TestClient

from companion.deck.builtin import builtin_deck
from companion.home import data_dir
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.formats import codec
from companion.rules.table.setup import Dealing
from companion.server import access, tv
from companion.server.feed import Feed
from companion.server.keys import keyring
from companion.server.routes import Api
from companion.service.dealt import pace
from companion.service.request import REFEREE, TV, Request, Viewer
from companion.store.games import rows
from companion.store.tables import open_store
from tests import event_loop
from tests.dealt import dealt_setup, random_dealt_game

ID, SEATS, DECK = "secret22", 4, builtin_deck()
SECRET = cmd.Keep | cmd.Lay | cmd.Discard
VIEWERS = {
    "seat": Viewer(watching=ID, seat=1),
    "watcher": Viewer(watching=ID),
    "referee": REFEREE,
    "tv": TV,
}
# The referee asks for these by name, and no screen shows them unasked.
REFEREES_OWN = re.compile(r"/export|/everything|/seats/")
QUERIES = {"card": "?code=nothing", "rules": "?q=push", "search": "?q=push"}
PUBLIC_PAGES = ("search", "rulings", "report", "why")


def drawn(steps):
    codes = []
    for event in (event for _, _, outcome in steps for event in outcome.events):
        if isinstance(event, ev.PacksDealt):
            codes += [code for layer in zip(*event.packs, strict=True) for code in layer]
        codes += event.codes if isinstance(event, ev.Drew) else ()
    return codes


def seen(steps, seat):
    codes = set()
    for _, _, outcome in steps:
        deal = outcome.table.deal
        codes |= set() if seat is None else {*deal.hands[seat], *deal.packs[seat]}
        codes |= {e.code for e in outcome.events if isinstance(e, ev.Revealed | ev.Played)}
    return codes


def twins(seed, length, seat):
    """A set-up and its commands, and the same with another seed and each unseen card changed."""
    setup = dealt_setup(SEATS, seed)
    steps = list(islice(random_dealt_game(setup, random.Random(seed), corrections=0), length))
    copies, other = setup.actions.count, {}
    for _, group in groupby(
        sorted(sorted({*setup.actions} - seen(steps, seat)), key=copies), copies
    ):
        codes = list(group)
        other |= zip(codes, codes[1:] + codes[:1], strict=True)
    commands = [command for _, command, _ in steps]
    assaults = tuple(o.table.assault for _, c, o in steps if isinstance(c, cmd.Announce))
    actions = tuple(other.get(code, code) for code in drawn(steps))
    twin = replace(setup, seed=seed + 99, dealing=Dealing(setup.dealing.players, actions, assaults))
    changed = [
        replace(c, code=other.get(c.code, c.code)) if isinstance(c, SECRET) else c for c in commands
    ]
    return (setup, commands), (twin, changed)


def client_for(api, viewer):
    client = TestClient(api, "http://room.test", client=("10.0.0.9", 1))
    if viewer.referee:
        client.cookies.set(access.REFEREE_COOKIE, keyring().current().referee)
    elif viewer.tv:
        client.cookies.set(access.TV_COOKIE, keyring().current().tv_key)
    else:
        saved = open_store().load(ID)
        path = (
            access.watch_path(ID) if viewer.seat is None else access.seat_path(saved, viewer.seat)
        )
        client.headers["referer"] = f"http://room.test{path}"
    return client


def refusable(table, viewer):
    """Guesses at other seats' cards, whose refusals must not tell a hit from a miss."""
    others = [seat for seat in range(SEATS) if seat != viewer.seat]
    own = (
        () if viewer.seat is None else table.deal.hands[viewer.seat] + table.deal.packs[viewer.seat]
    )
    codes = [code for code in sorted({*table.setup.actions})[::12] if code not in own]
    kinds = (cmd.Keep, cmd.Lay, cmd.Play)
    tries = [kind(seat, code) for kind in kinds for seat in (others[0], 1) for code in codes]
    return [*map(codec.dump, [*tries, cmd.Next(), cmd.Pass(others[0])]), {"type": "undo"}]


async def streamed(viewer):
    if viewer.tv:
        return await anext(tv.events(Feed(), Request(), lambda: True))
    return await anext(Feed().follow(viewer, Request(ID), lambda: True))


def everything_told(setup, commands, viewer):
    store, api, told = open_store(), Api(), {}
    pages = [*PUBLIC_PAGES, *(("home", "tables", "history") if viewer.referee else ())]
    store.create(setup, DECK)
    for command in commands:
        saved = store.submit(ID, command)
    pace.follow(ID, None, inf).stops[None] = None
    with client_for(api, viewer) as client:
        for route in api._router.routes:
            for seat in range(SEATS if "{seat" in route.path else 1):
                path = route.path.replace("{table}", ID).replace("{seat:int}", str(seat))
                name = path.rpartition("/")[2]
                if name == "events" or (viewer.referee and REFEREES_OWN.search(path)):
                    continue
                told["GET", path] = client.get(path + QUERIES.get(name, ""))
                if not viewer.referee or name == "fork":
                    told["POST", path] = client.post(path, json={})
        for moment in range(0, len(commands), 10) if viewer.referee else ():
            told["moment", moment] = client.get(f"/api/tables/{ID}/pages/history?moment={moment}")
        for number, command in enumerate([] if viewer.referee else refusable(saved.table, viewer)):
            sent = {"id": str(number), "device": "a", "seen": saved.revision, "command": command}
            told[str(command)] = client.post(f"/api/tables/{ID}/commands", json=sent)
    assert store.load(ID).revision == saved.revision
    assert all(answer.status_code < 500 for answer in told.values())
    for name in ("ruling", *(f"pages/{page}" for page in pages)):
        assert told["GET", f"/api/tables/{ID}/{name}"].status_code == (403 if viewer.tv else 200)
    if viewer.tv:
        assert told["GET", "/api/tv"].json()["games"][ID]["view"]["deal"]
    # Only the time and the data folder may differ between the twins.
    folder = re.escape(json.dumps(str(data_dir()))[1:-1].encode())
    varying = re.compile(rb"\d{4}-\d\d-\d\d[T ][\d:]+|just now|\d+ minutes? ago|" + folder)
    answers = {key: (got.status_code, varying.sub(b"", got.content)) for key, got in told.items()}
    answers["stream"] = event_loop.run(streamed(viewer))
    store.database.close()
    return saved.table, answers


@pytest.mark.parametrize(
    ("who", "seed", "length"),
    [
        *[("seat", *game) for game in [(1, 3), (2, 20), (4, 31), (6, 58)]],
        ("watcher", 7, 21),
        ("tv", 9, 40),
        ("referee", 8, 50),
    ],
)
def test_no_route_tells_how_the_hidden_cards_lie(who, seed, length, tmp_path, monkeypatch):
    viewer, keys = VIEWERS[who], data_dir() / "keys.json"
    keyring().current()
    monkeypatch.setattr(rows, "free_id", lambda db: ID)
    monkeypatch.setattr(pace, "_PACES", {})
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "0")  # ReportLab dates a PDF by this.
    found = []
    for number, game in enumerate(twins(seed, length, viewer.seat)):
        (folder := tmp_path / str(number)).mkdir()
        shutil.copy(keys, folder)
        monkeypatch.setenv("FRONTLINE_HOME", str(folder))
        found.append(everything_told(*game, viewer))
    (table, answers), (twin, others) = found
    assert (table.deal.hands, table.deal.packs) != (twin.deal.hands, twin.deal.packs)
    assert [key for key in answers if answers[key] != others[key]] == []
