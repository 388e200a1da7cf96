"""Seats' keys, and bots that move by themselves, over HTTP."""

import json
import random
import time
from itertools import count

import httpx
import pytest

from companion.cli.main import main
from companion.rules.commands import ChangeHp
from companion.server import access
from companion.server.keys import Keyring, keyring
from companion.store.tables import open_store
from tests.service.sitting import drafted, envelope
from tests.serving import Server
from tests.store.playing import added_again


def new(capsys, *arguments):
    assert main(["table", "new", *arguments]) == 0
    return capsys.readouterr().out.strip()


def until_over(table):
    deadline = time.monotonic() + 90
    while not open_store().load(table).table.winners:
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_three_phones_and_two_bots_play_across_a_restart(home, capsys):
    dice = random.Random(1)
    with Server(home) as server, httpx.Client(trust_env=False, timeout=60) as laptop:
        table = new(capsys, "Ada", "Lev", "Gio", "Hal", "Eve", "--bots", "2", "--seed", "3")
        routes = f"{server.url}/api/tables/{table}"
        for seat in range(5):  # For a short game.
            wound = envelope(ChangeHp(seat, -6), 0)
            assert laptop.post(f"{routes}/commands", json=wound).json()["status"] == "saved"
        phones = []
        for invited in laptop.get(f"{routes}/invitations").json()["seats"]:
            phones.append(httpx.Client(trust_env=False, timeout=60, headers={"host": "room.test"}))
            assert "data-board" in phones[-1].get(invited["address"]).text
        assert [phone.get(routes).json()["seat"] for phone in phones] == [0, 1, 2]
        assert phones[0].get(f"{routes}/seats/1").status_code == 403
        for turn in count():
            shown = [phone.get(f"{routes}/seats/{n}").json() for n, phone in enumerate(phones)]
            if turn == 5:
                server.restart()
                assert phones[0].get(f"{routes}/seats/0").json() == shown[0]
            view = shown[0]["view"]
            if view["winners"]:
                break
            for seat in view["deal"]["waiting"]:
                first = shown[seat]["legal"][0]["type"]
                alike = [each for each in shown[seat]["legal"] if each["type"] == first]
                sent = envelope(dice.choice(alike), view["revision"], f"phone {seat}")
                verdict = phones[seat].post(f"{routes}/commands", json=sent).json()
                assert verdict["status"] == "saved", verdict["notice"]
                if turn == 0 and seat == 2:
                    assert verdict["view"]["deal"]["waiting"] == [0, 1, 2]
        assert turn > 5

        again = laptop.post(f"{routes}/rematch", json={}).json()["id"]
        assert phones[1].get(routes).json()["notes"] == {"rematch": again}
        assert phones[1].get(f"{server.url}/api/tables/{again}/seats/1").json()["duty"] == "keep"
        keyring().revoke_watchers()
        assert phones[1].get(routes).status_code == 403
        for phone in phones:
            phone.close()

        bots = drafted("eh", hp=[2, 2])  # No request ever names it, or its copy.
        copy = added_again(open_store(), open_store().export(bots))
        until_over(bots), until_over(copy)
        assert server.stop() == 0 and "Traceback" not in server.output
    open_store().database.close()


def test_a_followed_table_moves_on_by_the_servers_clock(device):
    table = drafted("ee", hp=[1, 1])
    with device() as laptop:
        wish = laptop.post(f"/api/tables/{table}/pace", json={"speed": "fast"})
        assert wish.json()["pace"]["speed"] == "fast"
        deadline = time.monotonic() + 60
        while not open_store().load(table).table.has_assault:
            assert time.monotonic() < deadline
            time.sleep(0.02)
        laptop.post(f"/api/tables/{table}/pace", json={"skip": True})
        until_over(table)


@pytest.mark.parametrize("seat", ["0", "01", "", "-1", "1.0", "١"])
def test_a_key_opens_no_other_seat(seat):
    keys = keyring().current()
    page = {"table": "abc", "seat": "1", "play": keys.seat_key("abc", "1")}
    assert access.identify(True, {}, page).seat == 1
    watch = {**page, "play": keys.watch_key("abc")}
    for wrong in ({**page, "seat": seat}, {**page, "table": "abd"}, watch):
        assert access.identify(True, {}, wrong) == access.STRANGER


def test_a_keys_file_from_before_seats_gives_them_keys(home):
    old = {"format": 1, "referee": "ab" * 16, "code": "12345678", "watch_secret": "cd" * 16}
    (home / "keys.json").write_text(json.dumps(old))
    saved = open_store().load(drafted("pp"))
    link = access.seat_path(saved, 0)
    keyring().revoke_referee()
    assert access.seat_path(saved, 0) == link and keyring().current().watch_secret == "cd" * 16
    assert keyring().current().seat_key("abc", "0") == "f93fe8f261bc6104a308eb17"


def test_the_referee_replaces_one_link_and_it_stays_replaced(device, home):
    def phones(table):
        invited = device().get(f"/api/tables/{table}/invitations").json()["seats"]
        return [device("10.0.0.9", "room.test", headers={"referer": e["address"]}) for e in invited]

    def seats_of(table, *holders):
        return [phone.get(f"/api/tables/{table}").json()["seat"] for phone in holders]

    first = drafted("pp")
    oldest = phones(first)
    second = device().post(f"/api/tables/{first}/rematch", json={}).json()["id"]
    old, replace_link = phones(second), f"/api/tables/{second}/seats/1/link"
    assert old[1].post(replace_link, json={}).status_code == 403
    assert device().post(replace_link, json={}).status_code == 200
    new = phones(second)
    keyring().revoke_referee()
    assert Keyring(home / "keys.json").current() == keyring().current()
    third = device().post(f"/api/tables/{second}/rematch", json={}).json()["id"]
    for table in (second, third):
        assert seats_of(table, *oldest, *old, *new) == [0, None, 0, None, 0, 1]
        refusal = old[1].get(f"/api/tables/{table}/seats/1")
        assert refusal.status_code == 403 and "new QR code" in refusal.json()["notice"]


def test_a_links_tag_cannot_be_changed_to_the_next_holders():
    keys = keyring().current()
    for forged in (f"{keys.seat_key('abc', '1')}-0a1b2c3d", keys.seat_key("abc", "1", "0a")[:24]):
        page = {"table": "abc", "seat": "1", "play": forged}
        assert access.identify(True, {}, page) == access.STRANGER


def test_only_the_referee_gets_the_qr_codes(device):
    table = drafted("php")
    invited = device().get(f"/api/tables/{table}/invitations").json()
    assert [(each["seat"], each["name"]) for each in invited["seats"]] == [(0, "Ada"), (2, "Gio")]
    phone = device("10.0.0.9", "room.test", headers={"referer": invited["seats"][0]["address"]})
    for each in [invited["watch"], *invited["seats"]]:
        picture = device().get(each["qr"])
        assert picture.headers["content-type"] == "image/svg+xml" and "<svg" in picture.text
        assert phone.get(each["qr"]).status_code == 403
    assert phone.get(f"/api/tables/{table}/seats/0").json()["duty"] == "keep"
    assert device().get(f"/api/tables/{table}/seats/3").status_code == 404


def test_the_same_seed_deals_the_same_cards(device, capsys):
    made = [new(capsys, "A", "B", "--dealt", "--seed", seed) for seed in "001"]
    packs = [device().get(f"/api/tables/{table}/seats/0").json()["pack"] for table in made]
    assert packs[0] == packs[1] != packs[2]
    paper = new(capsys, "A", "B", "--deck", "Standard Issue")
    assert "paper cards" in device().get(f"/api/tables/{paper}/seats/0").json()["notice"]


@pytest.mark.parametrize(
    ("wrong", "named"),
    [("--bots=3", "--bots"), ("--bots=-1", "--bots"), ("--seed=-1", "--seed"), ("--deck=No", "No")],
)
def test_a_table_that_cannot_be_made_says_why(wrong, named, capsys):
    assert main(["table", "new", "A", "B", wrong]) != 0
    assert named in capsys.readouterr().err
    assert not open_store().list()
