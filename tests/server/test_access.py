import os
from urllib.parse import parse_qsl

import pytest

from companion.server.access import (
    REFEREE_COOKIE,
    TV_COOKIE,
    WATCH_COOKIE,
    link_in,
    seat_path,
    watch_path,
)
from companion.server.keys import GuessLimit, Keyring, keyring
from companion.server.routes import Api
from companion.service.request import TV, Viewer
from companion.store.tables import open_store
from tests.service.sitting import drafted
from tests.store.playing import new_table

TABLET = {"address": "192.168.1.30", "host": "192.168.1.2:8501"}
LOOKS = ["", "/deck"]
REFEREES_OWN = [
    ("GET", "/export"),
    ("GET", "/moves/0"),
    ("GET", "/setup"),
    *[("POST", f"/{action}") for action in ("commands", "fork", "keep", "discard", "rematch")],
]


def watch_cookie(table):
    return {WATCH_COOKIE: f"{table}.{keyring().current().watch_key(table)}"}


def tv_cookie():
    return {TV_COOKIE: keyring().current().tv_key}


def status(client, table, method="GET", tail=""):
    body = {"id": "1", "device": "a", "seen": 0, "command": {"type": "next"}}
    return client.request(method, f"/api/tables/{table}{tail}", json=body).status_code


@pytest.mark.parametrize(
    ("options", "local"),
    [
        ({}, True),
        ({"host": "127.0.0.1:8501"}, True),
        ({"address": "::1", "headers": {"Host": "[::1]:8501"}}, True),
        ({"address": "::ffff:127.0.0.1"}, True),
        ({"headers": {"Origin": "http://localhost:8501"}}, True),
        ({"address": "192.168.1.30"}, False),
        ({"host": "room.test:8501"}, False),
        ({"host": "localhost.room.test"}, False),
        ({"headers": {"Host": "[broken"}}, False),
        ({"headers": {"Origin": "http://room.test"}}, False),
        ({"headers": {"Origin": "http://localhost:3000"}}, False),
        ({"headers": {"Origin": "null"}}, False),
        ({"headers": {"X-Forwarded-For": "127.0.0.1"}}, False),
        ({"headers": {"X-Forwarded-Proto": "https"}}, False),
        ({"headers": {"Forwarded": "for=192.168.1.30"}}, False),
        ({"headers": {"X-Real-IP": "192.168.1.30"}}, False),
        ({"headers": {"Via": "1.1 proxy"}}, False),
    ],
    ids=str,
)
def test_only_the_serving_machine_needs_no_key(device, table, options, local):
    assert status(device(**options), table, "POST", "/commands") == (200 if local else 403)
    assert open_store().load(table).revision == local


def test_a_stranger_gets_nothing(device, table):
    stranger = device(**TABLET, cookies={REFEREE_COOKIE: "guess", WATCH_COOKIE: f"{table}.guess"})
    routes = [("GET", tail) for tail in [*LOOKS, "/events"]] + REFEREES_OWN
    assert {status(stranger, one, *route) for route in routes for one in (table, "nope")} == {403}
    assert "QR code" in stranger.get("/api/words").json()["notice"]


def test_a_watcher_sees_one_table_and_changes_nothing(device, table):
    other = new_table(open_store())
    watcher = device(**TABLET, cookies=watch_cookie(table))
    assert watcher.get(f"/api/tables/{table}").json()["referee"] is False
    assert {status(watcher, table, "GET", tail) for tail in LOOKS} == {200}
    assert {status(watcher, other, "GET", tail) for tail in [*LOOKS, "/events"]} == {403}
    assert {status(watcher, table, *route) for route in REFEREES_OWN} == {403}

    borrowed = watch_cookie(table)[WATCH_COOKIE].replace(table, other)
    assert status(device(**TABLET, cookies={WATCH_COOKIE: borrowed}), other) == 403


@pytest.mark.parametrize("route", ["GET setup", "POST setup/preview", "POST tables", "POST sample"])
def test_only_the_referee_sets_up(device, table, route):
    method, path = route.split()
    clients = [device(**TABLET), device(**TABLET, cookies=watch_cookie(table)), device()]
    answers = [one.request(method, f"/api/{path}", json={"seats": [{}, {}]}) for one in clients]
    assert [answer.status_code for answer in answers] == [403, 403, 200]


def test_only_the_referee_hears_where_the_data_is(device, table, home):
    open_store().database.close()
    (home / "tables.db").write_bytes(b"garbage" * 999)
    watcher = device(**TABLET, cookies=watch_cookie(table))
    answers = [client.get(f"/api/tables/{table}") for client in (device(), watcher)]
    assert [answer.status_code for answer in answers] == [503, 503]
    assert [str(home) in answer.json()["notice"] for answer in answers] == [True, False]


def test_a_watch_link_only_watches_on_the_serving_machine_too(device, table):
    television = device(headers={"Referer": f"http://localhost:8501{watch_path(table)}"})
    assert television.get(f"/api/tables/{table}").json()["referee"] is False
    assert status(television, table, "POST", "/commands") == 403


def test_the_key_is_no_use_to_another_site(device, table):
    cookies = {REFEREE_COOKIE: keyring().current().referee}
    tablet = device(**TABLET, cookies=cookies, headers={"Origin": "http://room.test"})
    assert status(tablet, table, "POST", "/commands") == 403


def test_each_kind_of_key_is_revoked_by_itself(device, table):
    old = keyring().current()
    tablet = device(**TABLET, cookies={REFEREE_COOKIE: old.referee})
    watcher = device(**TABLET, cookies=watch_cookie(table))
    assert status(tablet, table, "POST", "/commands") == 200
    keyring().revoke_referee()
    assert (status(tablet, table), status(watcher, table)) == (403, 200)
    assert not keyring().current().accepts_code(old.code)
    keyring().revoke_watchers()
    assert (status(watcher, table), status(device(), table)) == (403, 200)


def test_keys_outlast_a_restart_and_are_private(home):
    path = home / "keys.json"
    running = Keyring(path)
    assert running.current() == Keyring(path).current()
    assert os.name != "posix" or path.stat().st_mode & 0o777 == 0o600
    elsewhere = Keyring(path)
    elsewhere.revoke_referee()
    assert running.current() == elsewhere.current()


@pytest.mark.parametrize("content", ["", "[]", '{"referee": "", "code": "", "watch_secret": ""}'])
def test_a_damaged_key_file_gives_new_keys_and_never_an_empty_one(home, content):
    (home / "keys.json").write_text(content)
    assert not keyring().current().opens("")
    assert Keyring(home / "keys.json").current() == keyring().current()


def test_keys_work_where_they_cannot_be_saved(home):
    (home / "file").touch()
    ring = Keyring(home / "file" / "keys.json")
    first = ring.current()
    assert ring.current() == first
    ring.revoke_referee()
    assert not ring.lasting
    assert not ring.current().opens(first.referee)


@pytest.mark.parametrize("form", ["{}{}", " {} {} ", "{}-{}", "{}\u00a0{}"])
def test_the_short_code_as_people_type_it(form):
    keys = keyring().current()
    assert keys.accepts_code(form.format(*keys.spaced_code.split()))


def test_guesses_are_limited_for_each_address_and_in_all():
    now = 0
    limit = GuessLimit(lambda: now)
    for _ in range(5):
        assert limit.allows("a")
        limit.miss("a")
    assert (limit.allows("a"), limit.allows("b")) == (False, True)
    for address in range(15):
        limit.miss(str(address))
    assert not limit.allows("b")
    now = 60
    assert limit.allows("a")


FOR_WATCHERS = {"", "events", "deck", "card", "characters", "rules", "ruling", "report"}
FOR_WATCHERS |= {"pages/search", "pages/rulings", "pages/report", "pages/why"}
FOR_SEATS = {"commands", "pace", "seats/0", "seats/0/previews", "seats/0/hint", "seats/0/review"}


def test_every_route_is_the_referees_unless_it_is_listed_here(device):
    table = drafted("pp")
    seat = link_in(dict(parse_qsl(seat_path(open_store().load(table), 0)[2:])))

    def admitted(cookies):
        client, found = device(**TABLET, cookies=cookies), set()
        for route in Api().routes:
            path = route.path.replace("{table}", table).replace("{seat:int}", "0")
            is_tv = TV_COOKIE in cookies
            if path == ("/api/tv/events" if is_tv else f"/api/tables/{table}/events") and cookies:
                route.admit(TV if is_tv else Viewer(watching=table), table)  # It would never end.
            elif client.request(route.method, path, json={}).status_code == 403:
                continue
            found.add(path.removeprefix(f"/api/tables/{table}").removeprefix("/"))
        return found

    assert admitted({}) == set()
    assert admitted(watch_cookie(table)) == {*FOR_WATCHERS, "api/words"}
    assert admitted({WATCH_COOKIE: seat}) == {*FOR_WATCHERS, *FOR_SEATS, "api/words"}
    assert admitted(tv_cookie()) == {"api/tv", "api/tv/events", "api/words"}
