"""One import takes any of our files, by what the file holds."""

import gzip
import io
import json
from dataclasses import replace
from pathlib import Path

import pytest

from companion.deck.importing.files import read_source
from companion.deck.library import export, saved_decks
from companion.errors import InputError
from companion.locale import translator
from companion.printing.output import zipped
from companion.rules import commands as cmd
from companion.rules.table.setup import new_setup
from companion.service.club import importing
from companion.service.request import Upload
from companion.store.tables import open_store
from companion.store.transfer import export_everything
from tests.deck.samples import MINE, draft, flag, saved

STORED = Path(__file__).parent.parent / "store"
HOP = "kind,title,code,effect,image\nmanoeuvre,Hop,X1,self back 1,hop.png"
HERE = "The game of Ada and Lev is here already."


def imported(content, name="", read_deck=None, **options):
    upload = Upload(io.BytesIO(content), name, read_deck)
    return importing.import_file(upload, translator(), **options).answer()


def games():
    return sorted(each.id for each in open_store().list())


@pytest.fixture
def game():
    made = open_store().create(new_setup(["Ada", "Lev"]))
    open_store().submit(made, cmd.ChangeHp(0, -1))
    return made


@pytest.fixture
def file(game):
    return open_store().export(game).encode()


@pytest.mark.parametrize("into_box", [False, True])
def test_games_are_imported_whatever_the_file_is_called(file, tmp_path, monkeypatch, into_box):
    everything = b"".join(export_everything.pack(open_store(), []))
    monkeypatch.setenv("FRONTLINE_HOME", str(tmp_path / "one"))
    answer = imported(file, "deck.csv", into_box=into_box)
    assert answer == {
        "told": ["Imported the game of Ada and Lev."],
        "whole": True,
        "id": games()[0],
    }
    monkeypatch.setenv("FRONTLINE_HOME", str(tmp_path / "all"))
    answer = imported(everything, "deck.xlsx", into_box=into_box)
    (game,) = games()
    told = ["1 game imported.", f"New here: “Ada, Lev” ({game})."]
    assert answer == {"told": told, "whole": True, "id": None}


def test_a_game_that_is_here_is_not_added_again(game, file):
    resaved = json.dumps(json.loads(file), sort_keys=True, indent=40).encode("utf-16")
    for content in (file, resaved):
        assert imported(content) == {"told": [HERE], "whole": True, "id": game}
    assert games() == [game]


def test_games_without_steps_are_told_apart():
    first, second = (open_store().create(new_setup(["Ada", "Lev"])) for _ in range(2))
    for each in (first, second):
        assert imported(open_store().export(each).encode())["id"] == each


def test_a_deleted_game_is_brought_back_and_takes_the_name_that_it_lacks(game):
    open_store().rename(game, "Final")
    file = open_store().export(game).encode()
    open_store().rename(game, "")
    open_store().delete(game)
    assert "is back" in imported(file)["told"][0]
    assert [(each.id, each.name) for each in open_store().list()] == [(game, "Final")]


def test_a_copy_that_differs_is_kept_as_well_but_only_once(game, file):
    open_store().submit(game, cmd.ChangeHp(1, -2))
    answer = imported(file)
    assert "both are kept" in answer["told"][1]
    assert [open_store().load(each).table.hp for each in (game, answer["id"])] == [(9, 8), (9, 10)]
    assert imported(file) == {"told": [HERE], "whole": True, "id": answer["id"]}


@pytest.mark.parametrize("damage", ["steps SET events = '[]'", "tables SET revision = 99"])
def test_a_damaged_game_does_not_stand_in_for_its_export(game, file, damage):
    with open_store().database.writing() as db:
        db.execute(f"UPDATE {damage}")
    answer = imported(file)
    assert answer["told"] == ["Imported the game of Ada and Lev."]
    assert answer["id"] != game


def test_a_released_export_is_recognised_in_a_released_database(home):
    folder = STORED / "named-assaults"
    home.mkdir(parents=True, exist_ok=True)
    (home / "tables.db").write_bytes(gzip.decompress((folder / "tables.db.gz").read_bytes()))
    before = games()
    assert imported(gzip.decompress((folder / "export.json.gz").read_bytes()))["id"] in before
    assert games() == before


@pytest.mark.parametrize("name", ["own-box.json", "deck.json"])
def test_an_export_of_format_1_is_imported_once(name):
    content = (STORED / "format-1" / name).read_bytes()
    assert [imported(content)["id"], imported(content)["id"]] == games() * 2


@pytest.mark.parametrize("write", export.FORMATS.values())
def test_without_pillow_a_deck_loads_once_and_without_its_pictures(write):
    pictured = draft(HOP, name="Mine", pictures={"hop.png": saved(flag())})
    answer = imported(write(pictured))
    assert (answer["told"][0], answer["whole"]) == ("Mine is ready to play.", False)
    assert any("pictures and its font are left out" in line for line in answer["told"])
    own = saved_decks.open_draft("Mine").own
    assert (own.cards, dict(own.images)) == ((replace(pictured.own.cards[0], image=""),), {})

    assert imported(write(pictured))["told"][0] == "Mine is here already."
    assert imported(write(MINE))["told"][0] == "Mine 2 is ready to play."


@pytest.mark.parametrize("write", export.FORMATS.values())
def test_on_the_laptop_a_deck_keeps_its_pictures(write):
    pictured = draft(HOP, name="Mine", pictures={"hop.png": saved(flag())})
    imported(write(pictured), read_deck=read_source)
    kept = saved_decks.open_draft("Mine")
    assert dict(kept.own.images) == dict(pictured.own.images)
    assert imported(write(kept), read_deck=read_source)["told"][0] == "Mine is here already."


def test_a_zip_whose_list_is_called_contents_is_a_deck():
    cards = json.dumps({"cards": [{"kind": "event", "title": "Tea", "image": "tea.png"}]})
    content = zipped([("files/tea.png", saved(flag())), ("contents.json", cards.encode())])
    imported(content, "tea.zip", read_source)
    assert list(saved_decks.open_draft("contents").own.images) == ["tea.png"]


def test_a_list_is_named_after_its_file_unless_it_goes_into_my_box():
    content = b"kind,title\nevent,Tea"
    imported(content, "C:\\cards\\Winter.csv")
    imported(content, "Summer.csv", into_box=True)
    assert saved_decks.deck_names() == ["My box", "Winter"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "The file is empty.$"),
        (saved(flag()), "a picture or a PDF"),
        (b"\xd0\xcf\x11\xe0", "only by the full app"),
        (b"kind,title\nspell,Hop", "(?s)Row 2, column kind.*Decks page"),
        (b"Carta,Forza\nHop,2", "(?s)No column.*Decks page"),
        ("kind,title\nevent,Tè".encode("cp1252"), "(?s)Line 2 .* UTF-8.*Decks page"),
        (b'{"format": "frontline-table", "ver', "cut short"),
        (zipped([("tables/a.json", b"{}" * 99)])[:-30], "cut short"),
    ],
    ids=range(8),
)
def test_a_refusal_names_its_cause_and_saves_nothing(content, cause):
    with pytest.raises(InputError, match=cause):
        imported(content)
    assert (saved_decks.deck_names(), games()) == ([], [])
