import itertools

import pytest
from babel.messages.extract import extract_from_file

from companion.rules.commands import Rename, SetOptions
from companion.rules.table.setup import Options
from companion.server.assets import quoted_by_board
from companion.store.tables import open_store
from tests import catalogue
from tests.store.playing import new_table

IDS = itertools.count()
HURT = {"type": "change_hp", "seat": 0, "delta": -1}
NEXT = {"type": "next"}
JSON = {"Content-Type": "application/json"}


@pytest.fixture
def client(device):
    return device()


def post(client, table, command, query="", **envelope):
    body = {"id": str(next(IDS)), "device": "a", "seen": 0, "command": command, **envelope}
    return client.post(f"/api/tables/{table}/commands{query}", json=body)


def test_a_command_is_saved_and_answered_with_the_new_view(client, table):
    before = client.get(f"/api/tables/{table}").json()
    answer = post(client, table, HURT).json()
    after = client.get(f"/api/tables/{table}").json()
    assert answer == {"status": "saved", "notice": None, "view": after["view"]}
    assert before["view"] != after["view"]
    assert after["referee"] is True
    assert open_store().load(table).table.hp[0] == 9


def test_a_resent_command_is_saved_once(client, table):
    statuses = [post(client, table, HURT, id="tap").json()["status"] for _ in range(3)]
    assert statuses == ["saved"] * 3
    assert open_store().load(table).table.hp[0] == 9


def test_two_referees_advance_once_and_both_their_hp_taps_count(client, table):
    answers = [post(client, table, c, device=d).json() for c in (NEXT, HURT) for d in "ab"]
    assert [answer["status"] for answer in answers] == ["saved", "stale", "saved", "saved"]
    assert "Another device" in answers[1]["notice"]
    assert answers[1]["view"] == answers[0]["view"]
    saved = open_store().load(table)
    assert (len(saved.table.to_reveal), saved.table.hp[0]) == (4, 8)


def test_undo_redo_and_a_refusal(client, table):
    commands = [HURT, {"type": "undo"}, {"type": "undo"}, {"type": "redo"}]
    answers = [post(client, table, command).json() for command in commands]
    assert [answer["status"] for answer in answers] == ["saved", "saved", "refused", "saved"]
    assert answers[2]["notice"] == "There is nothing to undo."
    assert open_store().load(table).table.hp[0] == 9


def test_notices_and_words_follow_the_language(client, table):
    notice = post(client, table, {"type": "undo"}, "?lang=it").json()["notice"]
    assert notice == client.get("/api/words?lang=it").json()["There is nothing to undo."]
    assert client.get("/api/words?lang=en").json() == {}


@pytest.mark.parametrize(
    ("envelope", "cause"),
    [
        ({"id": ""}, "“id”"),
        ({"id": "x" * 101}, "“id”"),
        ({"device": 7}, "“device”"),
        ({"seen": True}, "“seen”"),
        ({"command": None}, "unknown type"),
        ({"command": {"type": "dance"}}, "dance"),
        ({"command": {**HURT, "seat": "0"}}, "change_hp.seat"),
    ],
)
def test_a_malformed_command_names_its_fault(client, table, envelope, cause):
    response = post(client, table, **{"command": HURT, **envelope})
    assert response.status_code == 400
    assert cause in response.json()["notice"]
    assert open_store().load(table).revision == 0


@pytest.mark.parametrize(
    ("body", "headers", "status"),
    [
        (b"{", JSON, 400),
        (b"[]", JSON, 400),
        (b"\xff\xfe\xfd", JSON, 400),
        (b"[" * 9000, JSON, 400),
        (rb'{"id": "\ud800", "device": "a", "seen": 0, "command": {"type": "next"}}', JSON, 400),
        (b" " * 20_000, JSON, 413),
        (b"{}", {"Content-Type": "text/plain"}, 415),
    ],
    ids=["cut", "array", "bytes", "deep", "surrogate", "large", "not json"],
)
def test_a_malformed_body_gets_a_notice(client, table, body, headers, status):
    response = client.post(f"/api/tables/{table}/commands", content=body, headers=headers)
    assert response.status_code == status
    assert response.json()["notice"]


@pytest.mark.parametrize("path", ["tables/nope", "tables/nope/events", "tables/{}/moves/4", "x"])
def test_an_unknown_address_gets_a_notice(client, table, path):
    response = client.get(f"/api/{path.format(table)}")
    assert response.status_code == 404
    assert response.json()["notice"]


def test_a_wrong_method_gets_a_notice(client, table):
    response = client.get(f"/api/tables/{table}/commands")
    assert response.status_code == 405
    assert "POST" in response.json()["notice"]


def test_a_failed_save_is_reported_and_the_table_still_exports(client, table):
    with open_store().database.writing() as db:
        db.execute("PRAGMA max_page_count = 1")
    rounds = ({"type": "set_round", "round": number} for number in range(2, 200))
    failed = next(r for r in (post(client, table, c) for c in rounds) if r.status_code != 200)
    assert (failed.status_code, failed.json()["status"]) == (507, "failed")
    assert failed.json()["notice"].startswith("Not saved")
    export = client.get(f"/api/tables/{table}/export")
    assert export.headers["content-disposition"] == f'attachment; filename="table-{table}.json"'
    assert len(export.json()["steps"]) == open_store().load(table).revision


def test_what_if(client, table):
    def act(on, action):
        return client.post(f"/api/tables/{on}/{action}", json={})

    kept, late = act(table, "fork").json()["id"], act(table, "fork").json()["id"]
    post(client, kept, HURT)
    post(client, late, NEXT)
    assert open_store().load(table).revision == 0
    assert act(kept, "keep").json() == {"id": table}
    refused = act(late, "keep")
    assert refused.status_code == 409
    assert "moved on" in refused.json()["notice"]
    assert act(late, "discard").json() == {"id": table}
    assert open_store().load(table).table.hp[0] == 9


def test_a_rematch_has_the_same_players_and_deck(client, table):
    store = open_store()
    old = store.load(new_table(store, deck=True))
    post(client, old.id, HURT)
    new = store.load(client.post(f"/api/tables/{old.id}/rematch", json={}).json()["id"])
    assert (new.table.names, new.table.hp, new.deck) == (old.table.names, old.table.hp, old.deck)
    assert new.id != old.id


def test_a_rematch_keeps_corrected_names_and_options(client, table):
    store = open_store()
    store.submit(table, Rename(0, "Adele"))
    store.submit(table, SetOptions(forecast=False))
    new = store.load(client.post(f"/api/tables/{table}/rematch", json={}).json()["id"]).table
    assert (new.names[0], new.options) == ("Adele", Options(healing_cap=False, forecast=False))


@pytest.mark.parametrize("path", ["setup", "tables/{}/setup"])
def test_the_seating_on_offer_makes_a_table_as_it_is(client, table, path):
    seating = client.get(f"/api/{path.format(table)}").json()["seating"]
    preview = client.post("/api/setup/preview", json=seating).json()
    assert (preview["faults"], len(open_store().list())) == ([], 1)
    new = open_store().load(client.post("/api/tables", json=seating).json()["id"])
    assert len(new.table.names) == len(preview["seats"]) == len(seating["seats"])


@pytest.mark.parametrize(
    ("seating", "status", "cause"),
    [
        ([], 400, "seating should be"),
        ({"seats": [{"hp": "3"}, {}]}, 400, "seating.seats.hp"),
        ({"seats": [{}, {}], "deck": "Gone"}, 400, "no saved deck called Gone"),
        ({"seats": [{}, {}], "deck_of": "nope"}, 404, "no game"),
        ({"seats": [{}, {"hp": 0}]}, 409, "Seat 2"),
    ],
)
def test_a_bad_seating_gets_a_notice_and_no_table(client, seating, status, cause):
    response = client.post("/api/tables", json=seating)
    assert (response.status_code, open_store().list()) == (status, [])
    assert cause in response.json()["notice"]


def test_the_board_is_sent_every_message_that_it_uses():
    used = {
        text
        for path in (catalogue.ROOT / "companion" / "board").rglob("*.js")
        for _, text, *_ in extract_from_file("javascript", path, keywords={"tr": None})
    }
    assert "Latecomer" in used and used <= quoted_by_board()
