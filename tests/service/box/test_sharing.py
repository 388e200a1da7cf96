import io
import json
from pathlib import Path

import pytest

from companion.deck.library import export, recycle_bin, saved_decks
from companion.deck.library.shelf import MY_BOX
from companion.errors import InputError
from companion.service.box import sharing
from companion.service.box.saved import open_box
from companion.service.club import importing
from companion.service.request import REFEREE, Request, Upload
from tests.service.box.boxes import photo, remembered, save

RELEASED = Path(__file__).with_name("released-box.json").read_bytes()
NOTHING_NEW = ["My box already has everything in this file."]


def imported(content, route=importing.import_into_box):
    return route(REFEREE, Request(data=Upload(io.BytesIO(content))))["told"]


def exported():
    return sharing.export(REFEREE, Request()).content


@pytest.fixture
def theirs():
    """Another owner's file, and their characters. This owner has no box yet."""
    save("Boris", extra_hp=2, note="=Tough, “very”.\n**Once** a game.", photo=photo("blue"))
    save("Olga", portrait=4)
    save("Zoë", note="Heal 1.", portrait=5)
    imported(RELEASED)
    found = exported(), remembered()
    saved_decks.path_of(MY_BOX).unlink()
    return found


@pytest.mark.parametrize("route", [importing.import_into_box, importing.import_])
def test_a_box_arrives_whole_with_its_faces(theirs, route):
    file, cast = theirs
    assert imported(file, route) == ["Added to My box (5): Boris, Olga, Zoë, Sniper, Gas cloud"]
    assert remembered() == cast
    assert exported() == file
    assert imported(file, route) == NOTHING_NEW
    assert saved_decks.deck_names() == [MY_BOX]


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_a_spreadsheet_of_the_box_imports_too(theirs, kind):
    imported(theirs[0])
    assert imported(export.FORMATS[kind](open_box())) == NOTHING_NEW


def test_a_merge_goes_by_title_and_keeps_the_old_box(theirs):
    file, cast = theirs
    save("BORIS", extra_hp=1, photo=photo("green"))
    save("Ivan", note="Mine.", photo=photo("red"))
    mine, before = remembered(), open_box()
    assert imported(file) == [
        "Added to My box (4): Olga, Zoë, Sniper, Gas cloud",
        "Replaced (1): Boris",
        "My box as it was is among the deleted decks.",
    ]
    assert remembered() == cast | {"Ivan": mine["Ivan"]}
    old = recycle_bin.restore_deck(recycle_bin.deleted_decks()[0])
    assert saved_decks.open_draft(old).named(MY_BOX) == before


def test_cards_with_the_same_code_or_picture_name_stay_apart():
    def box(title, colour):
        line = {"kind": "line", "title": title, "code": "L1", "image": "face.jpg"}
        ability = {"kind": "ability", "title": "Gift", "code": "B1", "text": f"{title}'s."}
        images = {"face.jpg": photo(colour).partition(",")[2]}
        return json.dumps({"cards": [line, ability], "images": images}).encode()

    imported(box("Boris", "red"))
    imported(box("Olga", "blue"))
    assert [(each["note"], each["photo"]) for each in remembered().values()] == [
        ("Boris's.", photo("red")),
        ("Olga's.", photo("blue")),
    ]


def test_a_file_of_the_released_version_imports():
    assert imported(RELEASED) == ["Added to My box (2): Sniper, Gas cloud"]
    assert open_box().own.cards[0].effect == "linear initiative+1 back 2"
    assert imported(RELEASED) == NOTHING_NEW


def test_a_picture_that_is_none_is_named_and_its_character_kept():
    file = {"cards": [{"kind": "line", "title": "Boris", "image": "a"}], "images": {"a": "AAAA"}}
    assert "The picture a is left out" in imported(json.dumps(file).encode())[-1]
    assert remembered()["Boris"]["photo"] is None


@pytest.mark.parametrize(
    ("content", "cause"),
    [(RELEASED[:200], "breaks off"), (b"", "is empty"), (b"\xff\xd8\xff\xe0", "a picture")],
)
def test_a_bad_file_is_refused_and_changes_nothing(content, cause):
    save("Boris")
    before = open_box()
    with pytest.raises(InputError, match=cause):
        imported(content)
    assert open_box() == before
