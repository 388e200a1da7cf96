"""What a TV is sent about stored games, as time passes."""

from datetime import UTC, datetime, time, timedelta

import pytest
from bs4 import BeautifulSoup

from companion.locale import translator
from companion.service.box import character_routes
from companion.service.club import recording
from companion.service.club.standings import evening_of
from companion.service.learn import lessons
from companion.service.play import board, tables
from companion.service.players.members import members
from companion.service.request import REFEREE, Request, Viewer
from companion.service.setup.sample import create_sample
from companion.service.tv.screen import Screen
from companion.service.tv.tiles import STANDINGS, candidates
from companion.store.games import rows
from companion.store.tables import open_store
from tests import event_loop
from tests.service.players.club import begin, finish, played, send
from tests.service.sitting import drafted
from tests.store.playing import added_again


@pytest.fixture
def screen():
    return Screen(translator())


def told(screen, seconds=0, now=None):
    return event_loop.run(screen.update(now or datetime.now(UTC) + timedelta(seconds=seconds)))


def texts(update, selector):
    found = BeautifulSoup(update["standings"], "html.parser").select(selector)
    return [each.get_text(" ") for each in found]


def record(*names):
    recording.record(members(open_store().list()), [[name] for name in names], evening_of())


def test_a_game_goes_from_its_first_tap_by_its_podium_to_the_standings(screen):
    assert texts(told(screen), "h1") == ["All quiet on the front"]
    game = begin("Ada", "<b>Lev</b>")
    assert told(screen)["tiles"] == [game]
    finish(game)
    assert told(screen)["games"][game]["view"]["winners"] == (0,)
    assert told(screen, 50) is None
    after = told(screen, 61)
    assert after["tiles"] == [STANDINGS]
    assert texts(after, "tbody tr") == ["1 Ada 1 1 58.3", "2 <b>Lev</b> 1 0 41.7"]
    assert texts(after, "li") == ["Ada won"]


@pytest.mark.parametrize("how", ["rematch", "new game"])
def test_the_next_game_takes_the_winners_tile(screen, how):
    game, other = played("Ada", "Lev"), begin("Gio", "Mia")
    assert told(screen)["tiles"] == [game, other]
    following = (
        tables.rematch(REFEREE, Request(game))["id"] if how == "rematch" else begin("Lev", "Ada")
    )
    assert told(screen) is None
    assert told(screen, 21)["tiles"] == [following, other]


def test_only_the_game_that_changed_is_sent_and_it_is_a_watchers_view(screen):
    character_routes.save(REFEREE, Request(data={"title": "Cook", "note": "Stirs."}))
    paper, dealt = begin({"name": "Ada", "title": "Cook"}, "Lev"), drafted("ppp")
    first = told(screen)["games"]
    assert first[dealt]["view"] == board.table(Viewer(watching=dealt), Request(dealt))["view"]
    assert first[dealt]["status"] == "The cards are being dealt."
    assert first[paper]["characters"]["Cook"]["note"] == "Stirs."
    send(paper, type="change_hp", seat=0, delta=-1)
    changed = told(screen)["games"]
    assert list(changed) == [paper] and "characters" not in changed[paper]


def test_what_nobody_is_playing_is_not_shown(screen):
    store, game = open_store(), begin("Ada", "Lev")
    store.fork(game)
    store.delete(begin("Gio", "Mia"))
    lessons.start_game(REFEREE, Request())
    lessons.start_round(REFEREE, Request())
    record("Uri", "Zoe")
    assert told(screen)["tiles"] == [game]


def test_an_imported_game_is_shown_only_once_it_is_played_on(screen):
    store, game = open_store(), begin("Ada", "Lev")
    with store.database.writing() as db:
        last_week = rows.stamp(datetime.now(UTC) - timedelta(days=7))
        rows.amend(db, rows.entry_of(db, game), created=last_week)
    copy = added_again(store, store.export(game))
    assert told(screen)["tiles"] == [STANDINGS]
    send(copy, type="change_hp", seat=0, delta=-1)
    assert told(screen)["tiles"] == [copy]


def test_practice_is_the_sample_or_one_person_against_bots():
    create_sample(), drafted("phh"), drafted("pph"), begin("Gio", "Mia")
    assert [game.practice for game in candidates(datetime.now(UTC))] == [True, True, False, False]


def test_practice_shares_the_screen_once_there_are_standings(screen):
    game = drafted("phh")
    assert told(screen)["tiles"] == [game]
    record("Uri", "Zoe")
    assert told(screen, 5)["tiles"] == [game, STANDINGS]


def test_a_fifth_game_is_counted(screen):
    for _ in range(5):
        drafted("pp")
    update = told(screen)
    assert (len(update["games"]), update["note"]) == (4, "1 more game is being played.")


def test_the_standings_outlast_midnight_and_are_gone_in_the_morning(screen):
    record("Uri", "Zoe")
    tomorrow = evening_of() + timedelta(days=1)
    night, morning = (datetime.combine(tomorrow, time(hour)).astimezone() for hour in (2, 7))
    assert texts(told(screen, now=night), "tbody th") == ["Uri", "Zoe"]
    assert texts(told(screen, now=morning), "h1") == ["All quiet on the front"]


def test_a_crowd_gets_two_columns_and_the_rest_are_counted(screen):
    for table in "ABC":
        record(*(f"{table}{letter * 4}" for letter in "aeioulmn"))
    update = told(screen)
    assert (len(texts(update, "table")), len(texts(update, "tbody tr"))) == (2, 20)
    assert texts(update, "header p") == ["3 games · 4 more players"]
