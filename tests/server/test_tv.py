"""Getting the room's TV in and out again, and its stream."""

import json
from urllib.parse import urlsplit

import pytest
from starlette.testclient import TestClient

from companion.rules.commands import ChangeHp
from companion.server import access, tv
from companion.server.feed import Feed
from companion.server.key_check import KeyCheck
from companion.server.keys import GuessLimit, keyring
from companion.server.routes import Api
from companion.service.request import Request
from companion.store.tables import open_store
from tests import event_loop
from tests.server.test_key_check import streamlit
from tests.service.pages.visitor import Visitor
from tests.store.playing import new_table

SCRIPT = "/board/tv/main.js"


def browser(host="room.test", address="192.168.1.30"):
    return TestClient(KeyCheck(streamlit, Api()), f"http://{host}", client=(address, 50000))


def test_the_link_leaves_no_key_in_the_address_or_the_page(table):
    television, keys = browser(), keyring().current()
    page = television.get(access.tv_path() + "&lang=it")
    assert str(page.url) == "http://room.test/tv?lang=it" and SCRIPT in page.text
    shown = television.get("/api/tv")
    assert shown.json()["tiles"] == [table]
    for secret in (keys.tv_key, keys.tv_code, keys.referee, keys.code, keys.watch_key(table)):
        assert secret not in page.text + shown.text


@pytest.mark.parametrize("form", ["/tv", "/TV/", "/join"])
def test_the_typed_code_makes_a_tv_and_no_referee(form, table):
    television = browser()
    assert 'name="code"' in television.get(form).text
    page = television.post(form, data={"code": keyring().current().tv_code.replace(" ", "")})
    assert page.url.path == "/tv" and SCRIPT in page.text
    assert television.get(f"/api/tables/{table}").status_code == 403


def test_no_other_key_or_code_opens_the_tvs_page():
    television, keys = browser(), keyring().current()
    assert television.post("/tv", data={"code": keys.code}).status_code == 403
    for key in ("", "é", keys.referee, keys.watch_key("tv"), keys.watch_key("key")):
        assert television.get("/tv", params={"key": key}).status_code == 403
    assert not television.cookies


def test_both_forms_share_one_limit_on_guesses():
    television = browser()
    for _ in range(GuessLimit.PER_ADDRESS):
        assert "That is not the code." in television.post("/tv", data={"code": "1"}).text
    right = {"code": keyring().current().tv_code}
    assert {television.post(form, data=right).status_code for form in ("/tv", "/join")} == {429}


@pytest.mark.parametrize("device", [("room.test", "192.168.1.30"), ("localhost", "127.0.0.1")])
def test_it_only_watches_and_is_revoked_with_the_watch_links_even_on_the_laptop(device, table):
    television, link, code = browser(*device), access.tv_path(), keyring().current().tv_code
    television.headers["referer"] = str(television.get(link).url)
    assert television.post(f"/api/tables/{table}/delete", json={}).status_code == 403
    keyring().revoke_referee()
    assert television.get("/api/tv").status_code == 200
    keyring().revoke_watchers()
    assert {television.get(path).status_code for path in ("/api/tv", "/api/tv/events")} == {403}
    assert all("link no longer works" in television.get(path).text for path in ("/tv", link))
    assert television.post("/tv", data={"code": code}).status_code == 403


def test_a_released_key_file_gives_a_tv_link_and_is_left_as_it_is(home):
    released = {"format": 1, "referee": "ab" * 16, "code": "12345678", "watch_secret": "cd" * 16}
    (home / "keys.json").write_text(json.dumps(released))
    assert SCRIPT in browser().get(access.tv_path()).text
    assert json.loads((home / "keys.json").read_text()) == released


def test_connect_a_device_offers_the_link_before_any_game_and_hides_the_referees_code():
    tablet = browser()
    tablet.get(access.referee_path())
    page = Visitor("/room", client=tablet).tap("The room's TV")
    assert page.all("code") == ["http://room.test/tv", f"http://room.test{access.tv_path()}"]
    assert page.all(".short-code") == [keyring().current().tv_code]
    assert page.html.select("img[alt*='TV']")
    old = page.all("code")[1]
    new = page.tap("Revoke all watch links").all("code")[1]
    assert urlsplit(new).query != urlsplit(old).query
    assert page.tap("Referee's tablet").all(".short-code") == [keyring().current().spaced_code]


def test_one_stream_carries_every_game_in_the_tvs_order_until_the_key_is_revoked(table):
    store, keys = open_store(), keyring().current()
    other = new_table(store)

    async def watch():
        feed = Feed()
        request = Request(data={"shown": f"{other},{table}"})
        stream = tv.events(feed, request, lambda: keyring().current() == keys)

        async def update():
            while (message := await anext(stream)).startswith(b"event: ping"):
                pass
            return json.loads(message.removeprefix(b"data: "))

        assert (await update())["tiles"] == [other, table]
        store.submit(table, ChangeHp(0, -1))
        assert [game["view"]["hp"][0] for game in (await update())["games"].values()] == [9]
        store.delete(other)
        assert (await update())["tiles"] == [table]
        keyring().revoke_watchers()
        assert [message async for message in stream if message.startswith(b"data")] == []
        assert feed.streams == 0

    event_loop.run(watch())
