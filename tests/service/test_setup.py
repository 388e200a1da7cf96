import json

import pytest

from companion.deck.box import Draft
from companion.deck.builtin import NAME, builtin_deck
from companion.deck.library import recycle_bin, saved_decks
from companion.deck.model import Deck
from companion.errors import RefusedError
from companion.locale import translator
from companion.rules.commands import ChangeHp, Kill, Rename, SetOptions
from companion.service.request import REFEREE, Request
from companion.service.setup import form
from companion.store.tables import open_store
from tests.service.pages.visitor import Visitor

TITLES = [character.line.title for character in builtin_deck().characters]
FARMHAND = TITLES.index("The Farmhand")


def named(*names):
    return [{"name": name} for name in names]


def create(seats, language="en", **more):
    request = Request(tr=translator(language), data={"seats": seats, **more})
    return open_store().load(form.create(REFEREE, request)["id"])


def preview(seats, **more):
    return form.preview(REFEREE, Request(data={"seats": seats, **more}))


def choices(table=""):
    return json.loads(json.dumps(form.choices(REFEREE, Request(table))))


def test_characters_are_drawn_unless_chosen():
    tables = [create([{}, {"character": 3}, {}], deck=NAME).table for _ in range(12)]
    casts = [[seat.character for seat in table.setup.seats] for table in tables]
    assert {cast[1] for cast in casts} == {3}
    assert len({cast[0] for cast in casts}) > 1
    assert [list(table.names) for table in tables] == [[TITLES[c] for c in cast] for cast in casts]


def test_a_nameless_seat_never_draws_a_name_that_is_taken():
    for _ in range(12):
        assert create([*named(*TITLES[:9]), {}], deck=NAME).table.names[9] == TITLES[9]


def test_the_usual_hp_follows_the_players_the_options_and_the_character():
    seats = [{"character": FARMHAND}, {"hp": 3}, *[{}] * 5]
    more = {"deck": NAME, "options": {"base_hp": 12}}
    assert [seat["usual_hp"] for seat in preview(seats, **more)["seats"]] == [12, *[10] * 6]
    assert create(seats, **more).table.hp == (12, 3, *[10] * 5)
    assert create(seats).table.hp == (8, 3, *[8] * 5)
    assert sorted(create([{}] * 10, deck=NAME).table.hp) == [*[5] * 9, 7]


def test_the_line_is_as_seated_chosen_or_shuffled():
    assert create([{}] * 4).table.line == (0, 1, 2, 3, None)
    assert create([{}] * 4, order=[2, 0]).table.line == (2, 0, 1, 3, None)
    assert len({create([{}] * 10, order=None).table.line for _ in range(4)}) > 1


def test_only_the_own_box_takes_a_characters_name():
    seats = [{"title": " Olga ", "character": 0}, {"name": "Lev", "title": "Boris"}]
    own, known = (create(seats, deck=deck).table.setup.seats for deck in (None, NAME))
    assert [(seat.name, seat.title) for seat in own] == [("Olga", "Olga"), ("Lev", "Boris")]
    assert [(seat.name, seat.title) for seat in known] == [(TITLES[0], ""), ("Lev", "")]


@pytest.mark.parametrize(
    ("seat", "part", "cause"),
    [
        ({"name": " ADA"}, "name", "ADA is there twice"),
        ({"title": "Ada"}, "name", "Ada is there twice"),
        ({"name": "---"}, "name", "empty position"),
        ({"title": "x" * 25}, "title", "too long"),
        ({"name": "Lev", "hp": 0}, "hp", "Lev must start with 1 to 99 HP"),
        ({"hp": 100}, "hp", "1 to 99 HP"),
    ],
)
def test_a_fault_names_its_seat(seat, part, cause):
    seats = [{"name": "Ada"}, {}, seat]
    (fault,) = preview(seats)["faults"]
    assert (fault["seat"], fault["part"], fault["notice"][:8]) == (2, part, "Seat 3: ")
    with pytest.raises(RefusedError, match=cause) as refusal:
        create(seats)
    assert str(refusal.value) == fault["notice"]


@pytest.mark.parametrize(
    ("seats", "more", "cause"),
    [
        ([], {}, "2 to 10"),
        ([{}] * 11, {}, "2 to 10"),
        ([{"character": 10}, {}], {}, "only 10 characters"),
        ([{"character": -1}, {}], {}, "only 10 characters"),
        ([{"name": "Ada", "character": 1}, {"character": 1}], {}, "different character"),
        ([{}, {}], {"order": [0, 0]}, "every comrade once"),
        ([{}, {}], {"options": {"base_hp": 0}}, "base HP"),
    ],
)
def test_a_seating_that_makes_no_game_is_refused(seats, more, cause):
    with pytest.raises(RefusedError, match=cause):
        create(seats, **more)


def test_earlier_players_and_titles_come_latest_first_and_once_each():
    seats = [{"name": "Zoë", "title": "Olga"}, {"name": "Ivy"}, {"title": "Boris"}, {}]
    open_store().submit(create(seats, "it").id, Kill((1, 2, 3)))
    latest = create(named("ivy", "Bob", ""))
    open_store().submit(latest.id, Rename(1, "Bo"))
    form.sample(REFEREE, Request())
    assert [player["name"] for player in choices()["players"]] == ["Ivy", "Bo", "Zoë"]
    assert choices()["titles"] == ["Olga", "Boris"]


def test_only_unfinished_tables_are_offered():
    playing, over = create(named("Ada", "Lev")), create([{}, {}])
    open_store().submit(over.id, ChangeHp(0, -10))
    home = Visitor("/")
    assert home.all(".in-progress .two-lines > *") == ["Ada, Lev", "Round 1 · just now"]
    assert home.tap("Carry on").address == f"/?table={playing.id}"


def test_a_rematch_begins_from_its_table_and_that_tables_copy_of_the_deck():
    saved_decks.save_deck(Draft(Deck("Winter", ()), extends=True))
    seats = [{"name": "Ada", "hp": 4}, {"character": FARMHAND}, {"name": "Lev"}]
    old = create(seats, deck="Winter")
    open_store().submit(old.id, Rename(2, "Leo"))
    old = open_store().submit(old.id, SetOptions(forecast=False))
    recycle_bin.delete_deck("Winter")
    offered = choices(old.id)
    seating = offered["seating"]
    assert (offered["table_deck"], seating["order"]) == ("Winter", None)
    left_open = [(seat["name"], seat["hp"]) for seat in seating["seats"]]
    assert left_open == [("Ada", 4), ("", None), ("Leo", None)]
    new = create(**seating)
    assert (new.table.names, new.table.hp) == (old.table.names, (4, 12, 10))
    assert (new.deck, new.table.options) == (old.deck, old.table.options)
    assert new.table.setup.seats[:2] == old.table.setup.seats[:2]


def test_unreadable_storage_only_adds_a_notice(home):
    (home / "tables.db").mkdir()
    offered = choices()
    assert offered["notice"]
    assert len(preview(**offered["seating"])["seats"]) == 5
