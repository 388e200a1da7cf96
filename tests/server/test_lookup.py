"""What a watcher may look up, over the routes."""

import io
import re
from html import unescape

import pytest
from PIL import Image
from starlette.testclient import TestClient

from companion.deck.builtin import builtin_deck
from companion.explain.manual import reasons
from companion.explain.rulings import links
from companion.explain.rulings.dispute import trial
from companion.rules import commands as cmd
from companion.server.access import watch_path
from companion.server.key_check import KeyCheck
from companion.server.keys import keyring
from companion.server.routes import Api
from companion.store.model import Undo
from companion.store.tables import open_store
from tests.games import blast, card
from tests.store.playing import new_table

PAGES = ("pages/search?q=push", "pages/rulings", "pages/report", "pages/why")
ROUTES = ("rules?q=push", "ruling", "report", "card?code=A07", *PAGES)


def phone():
    return TestClient(KeyCheck(None, Api()), "http://room.test", client=("192.168.1.30", 50000))


@pytest.fixture
def ask(table):
    watcher = phone()
    watcher.get(watch_path(table))

    def ask(route, table=table, **query):
        return watcher.get(f"/api/tables/{table}/{route}", params=query or None)

    return ask


def lines(answer):
    return [unescape(name) for name in re.findall('role="img" aria-label="(.*?)"', answer["html"])]


def test_a_watcher_looks_up_only_their_own_table_and_changes_nothing(ask, table):
    other, before = new_table(open_store()), open_store().export(table)
    assert [ask(route).status_code for route in ROUTES] == [200] * len(ROUTES)
    assert [ask(route, other).status_code for route in ROUTES] == [403] * len(ROUTES)
    assert {phone().get(f"/api/tables/{table}/{route}").status_code for route in ROUTES} == {403}
    assert open_store().export(table) == before


def test_rules_and_cards_are_found_in_the_viewers_language(ask):
    assert "scambio" in ask("rules", q="swapping", lang="it").json()["html"]
    by_code = ask("rules", q="a7").json()
    assert (by_code["cards"][0]["code"], by_code["cards_first"]) == ("A07", True)
    nothing = ask("rules", q="zzzqqq").json()
    assert (nothing["html"], nothing["cards"]) == ("", [])
    assert ask("rules", q=nothing["suggestions"][0]).json()["html"]


def test_a_card_is_drawn_by_its_code(ask):
    assert Image.open(io.BytesIO(ask("card", code="M01").content)).width == 480
    assert ask("card", code="nothing").status_code == 404


def test_trial_moves_build_on_a_copy_that_the_table_does_not_disturb(ask, table):
    first = ask("ruling").json()
    open_store().submit(table, cmd.Kill((1,)))
    further = ask("ruling", **first["link"], distance=2).json()
    assert "Ada swaps with Lev" in further["html"] and "Rulebook" in further["html"]
    onward = ask("ruling", **further["link"], then=1).json()
    assert lines(onward)[0] == "empty, Lev 10, Ada 10, Niccolò 10, Noor 10, Kommissar"
    blocked = ask("ruling", **onward["link"], seat=3).json()
    assert (onward["can_go_on"], blocked["can_go_on"]) == (True, False)
    assert "Lev" not in lines(ask("ruling").json())[0]


def test_a_trial_gives_away_no_draw(ask, table):
    assert open_store().load(table).table.setup.seed
    assert links.from_address(ask("ruling").json()["link"]).table.setup.seed == 0


def test_a_finished_game_is_tried_as_it_began(ask, table):
    open_store().submit(table, cmd.Kill((0, 1, 2)))
    assert lines(ask("ruling").json())[0].startswith("Ada 10, Lev 10")


def test_a_links_card_asks_its_choices(ask):
    deck = builtin_deck()
    swap = next(each for each in deck.cards if each.title == "Mistaken Identity")
    opened = ask("ruling", **links.to_address(trial(swap, deck))).json()
    question = opened["questions"][0]
    value = next(value for value, label in question["options"] if label == "Mia")
    answered = ask("ruling", **opened["link"], **{question["name"]: value}).json()
    assert "Lev and Mia change places." in answered["html"]
    assert answered["questions"][0]["chosen"] == value


@pytest.mark.parametrize(
    ("query", "status"),
    [({"r": "1.abc"}, 400), ({"line": "A B"}, 400), ({"seat": "9"}, 404), ({"distance": "x"}, 404)],
)
def test_a_bad_question_gets_a_notice(ask, query, status):
    answer = ask("ruling", **query)
    assert (answer.status_code, answer.json()["status"]) == (status, "refused")


def test_the_report_leaves_out_what_was_undone_and_keeps_names_as_text(ask, table):
    for command in (cmd.Rename(0, "<i>Ada"), blast(1), card(cmd.Kill((1,)), "event", 0)):
        open_store().submit(table, command)
    assert "&lt;i&gt;Ada hurt Lev with a card." in ask("report").json()["html"]
    open_store().submit(table, Undo())
    assert "hurt Lev" not in ask("report").json()["html"]
    assert "<i>Ada" not in ask("report").text + ask("ruling").json()["html"]


@pytest.mark.parametrize(
    ("asked", "reached"),
    [
        ("/rulings?line=Ada+Zo%C3%AB+_&action=Ada+back+1",) * 2,
        ("/search?q=push&watch=revoked", "/search?q=push"),
        ("/join?next=//elsewhere.test/", "/"),
        ("/join?next=/%5Celsewhere.test", "/"),
    ],
)
def test_a_pages_address_survives_typing_the_code(asked, reached):
    stranger = phone()
    page = stranger.get(asked)
    for code in ("wrong", keyring().current().code):
        action = unescape(re.search('action="(.*?)"', page.text)[1])
        page = stranger.post(action, data={"code": code}, follow_redirects=False)
    assert page.headers["location"] == reached


def test_a_link_whose_table_was_deleted_opens_its_rematch(table):
    store = open_store()
    rematch = store.create(store.load(table).table.setup, None, table)
    assert table in phone().get(watch_path(table)).text
    store.delete(table)
    assert rematch in phone().get(watch_path(table)).text


def test_why_opens_the_last_step_with_its_diagrams_and_sources(ask, table):
    store = open_store()
    assert "Nothing has happened yet." in ask("pages/why").json()["html"]
    store.submit(table, cmd.Rename(0, "<i>Al"))
    store.submit(table, blast(store.load(table).table.line.index(0) + 1, 3, 0))
    store.submit(table, cmd.Impact())
    answer = ask("pages/why").json()
    assert "Impact: &lt;i&gt;Al loses 3 HP." in answer["html"]
    assert reasons.EXPLOSIVE.text in unescape(answer["html"])
    assert "<i>Al −3" in lines(answer)[1]
    store.submit(table, Undo())
    assert "Impact" not in ask("pages/why").json()["html"].partition("</div>")[0]
