import base64
import json

import pytest

from companion.deck.box import Draft
from companion.deck.builtin import NAME, builtin_deck
from companion.deck.library import recycle_bin, saved_decks
from companion.deck.library.shelf import MY_BOX
from companion.deck.model import Card, Deck, Kind
from companion.errors import InputError, StorageError
from companion.rules.commands import RenameCharacter
from companion.service.box import character_routes, characters
from companion.service.box.saved import open_box
from companion.service.request import REFEREE, Request, Viewer
from companion.service.setup import form
from companion.store.tables import open_store
from tests.service.box.boxes import create, photo, remembered, save

ICONS = [each.line.icon for each in builtin_deck().characters]


def at_table(table, viewer=REFEREE):
    return character_routes.at_table(viewer, Request(table.id))["characters"]


def test_a_character_typed_with_more_hp_has_them_and_its_face_in_every_later_game():
    first = create({"name": "Ada", "title": "Boris", "hp": 12}, {"title": "Olga", "hp": 7})
    faces = [seat.character for seat in first.table.seats]
    for _ in range(5):
        later = create({"title": "olga"}, {}, {"name": "Lev", "title": " BORIS"}).table
        assert later.hp == (10, 10, 12)
        assert [later.seats[2].character, later.seats[0].character] == faces
    assert create({"title": "Boris"}, *[{}] * 6).table.hp[:2] == (10, 8)
    assert create({"title": "Boris"}, {}, options={"short": True}).table.hp == (6, 5)
    assert create({"title": "Boris"}, {}, deck=NAME).table.seats[0].title == ""


def test_one_games_hp_do_not_replace_extra_hp_that_are_known():
    save("Boris", extra_hp=2)
    assert create({"title": "Boris", "hp": 15}, {}).table.hp[0] == 15
    assert remembered()["Boris"]["extra_hp"] == 2


def test_a_character_is_a_line_card_and_an_ability_that_names_it():
    save("Boris", extra_hp=2, note="Shrugs off\none hit.", portrait=3, photo=photo())
    line, ability = open_box().own.cards
    assert (line.kind, line.title, line.icon) == (Kind.LINE, "Boris", ICONS[3])
    assert (ability.character, ability.effect) == (line.code, "self hp 2")
    assert remembered()["Boris"] == {
        "title": "Boris",
        "icon": ICONS[3],
        "colour": builtin_deck().characters[3].colour,
        "photo": photo(),
        "note": "Shrugs off\none hit.",
        "extra_hp": 2,
    }


def test_an_edit_changes_only_the_parts_that_it_gives():
    save("Boris", extra_hp=2, note="Tough.", portrait=3, photo=photo())
    before = remembered()["Boris"]
    save("Borya", was="Boris", extra_hp=12)
    assert remembered() == {"Borya": before | {"title": "Borya", "extra_hp": 12}}
    save("Borya", was="Borya", extra_hp=0, note="", photo="")
    assert [card.kind for card in open_box().own.cards] == [Kind.LINE]
    assert not open_box().own.images


def test_a_forgotten_character_stays_among_the_deleted_decks():
    save("Boris", extra_hp=2)
    save("Olga", note="Heals.")
    character_routes.forget(REFEREE, Request(data={"title": "boris"}))
    assert {card.title for card in open_box().own.cards} == {"Olga"}
    recycle_bin.restore_deck(recycle_bin.deleted_decks()[0], replace=True)
    assert remembered()["Boris"]["extra_hp"] == 2


def test_pairs_that_were_made_by_order_on_the_decks_page_are_kept():
    cards = (
        Card(Kind.LINE, "Olga", code="L1"),
        Card(Kind.LINE, "Ivan", code="L2"),
        Card(Kind.ABILITY, "Stout", code="B1", effect="self hp 3"),
    )
    saved_decks.save_deck(Draft(Deck(MY_BOX, cards)))
    save("Boris", extra_hp=1)
    assert {t: c["extra_hp"] for t, c in remembered().items()} == {"Boris": 1, "Ivan": 0, "Olga": 3}


def test_remembered_faces_come_first_and_are_never_seated_twice():
    save("Boris", portrait=3)
    save("Olga", portrait=3)
    seats = create({"character": 3}, {"title": "Boris", "character": 5}, {"title": "Olga"})
    assert [seat.character == 3 for seat in seats.table.seats] == [False, True, False]


def test_new_characters_get_portraits_that_no_other_has():
    for n in range(10):
        create({}, {}, {"title": f"Comrade {n}"})
    assert {each["icon"] for each in remembered().values()} == set(ICONS)


def test_a_table_shows_its_own_characters_to_whoever_may_see_it():
    save("Boris", note="Tough.", photo=photo())
    save("Olga")
    table, other = create({"title": "BORIS"}, {}), create({}, {}, deck=NAME)
    assert list(at_table(table, Viewer(watching=table.id))) == ["BORIS"]
    assert at_table(table)["BORIS"]["photo"] == photo()
    open_store().submit(other.id, RenameCharacter(0, "Boris"))
    assert at_table(other) == {}


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"title": " "}, "cannot be empty"),
        ({"title": "x" * 25}, "too long"),
        ({"title": "BORIS"}, "already has a character called BORIS"),
        ({"title": "Boris", "was": "Olga"}, "already has a character called Boris"),
        ({"extra_hp": 13}, "0 to 12"),
        ({"extra_hp": -1}, "0 to 12"),
        ({"note": "x" * 501}, "500 characters"),
        ({"portrait": 10}, "only 10 portraits"),
        ({"photo": "data:image/svg+xml;base64,AAAA"}, "must be a JPEG"),
        ({"photo": base64.b64encode(b"\xff\xd8\xff" * 70_000).decode()}, "200 KB"),
    ],
)
def test_a_bad_character_is_refused_and_changes_nothing(parts, cause):
    save("Boris")
    save("Olga")
    before = open_box()
    with pytest.raises(InputError, match=cause):
        save(**{"title": "Ivan", **parts})
    assert open_box() == before


def test_a_full_box_refuses_a_character_but_no_game(monkeypatch):
    monkeypatch.setattr(characters, "MAX_CHARACTERS", 1)
    save("Boris")
    with pytest.raises(InputError, match="1 characters at most"):
        save("Olga")
    assert create({"title": "Olga"}, {}).table.names[0] == "Olga"


def test_a_damaged_box_stops_no_game_and_is_not_saved_over():
    save("Boris", extra_hp=2)
    path = saved_decks.path_of(MY_BOX)
    path.write_text("{")
    assert create({"title": "Boris"}, {"title": "Olga"}).table.hp == (10, 10)
    with pytest.raises(StorageError):
        save("Ivan")
    assert path.read_text() == "{"


def test_a_rematch_follows_a_change_of_extra_hp():
    table = create({"title": "Boris", "hp": 12}, {})
    seating = json.loads(json.dumps(form.choices(REFEREE, Request(table.id))))["seating"]
    save("Boris", was="Boris", extra_hp=3)
    assert create(*seating.pop("seats"), **seating).table.hp == (13, 10)
