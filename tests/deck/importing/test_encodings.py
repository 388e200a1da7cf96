"""No encoding is guessed: text is UTF-8, has a byte-order mark, or is in the one that is named."""

import json

import pytest

from companion.deck.importing import remembered
from companion.deck.importing.choices import Choices
from tests.deck.importing.test_bundles import ART, zipped
from tests.deck.importing.test_lists import source
from tests.deck.samples import draft, errors

ROWS = "kind,title\r\nevent,Tea\r\nevent,{}\r\n"


def titles(data, **options):
    return [card.title for card in draft(data, **options).own.cards]


def zipped_as(codec, name, **others):
    """With a name whose encoding the zip does not declare."""
    raw = name.encode(codec)
    return zipped({"x" * len(raw): ART, **others}).replace(b"x" * len(raw), raw)


@pytest.mark.parametrize(
    ("codec", "name", "title"),
    [
        ("cp1252", "windows-1252", "Più giù"),
        ("cp1250", "windows-1250", "Żołnierz śpi"),
        ("cp1251", "windows-1251", "Привет"),
        ("mac-roman", "macintosh", "Don’t Look"),
        ("cp932", "shift_jis", "爆弾"),
    ],
)
@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_a_list_is_refused_at_its_line_until_its_encoding_is_named(codec, name, title, end):
    data = ROWS.format(title).replace("\r\n", end).encode(codec)
    (error,) = errors(data)
    assert error.startswith("Line 3 is not UTF-8 text. Save the file again as UTF-8")
    assert titles(data, encoding=name) == ["Tea", title]


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_overrules_the_name_and_is_strict_too(codec):
    data = ROWS.format("è😀").encode(codec)
    assert titles(data, encoding="macintosh") == ["Tea", "è😀"]
    assert source(ROWS.format("è😀").strip().encode(codec)[:-2]).undecoded


def test_utf_16_without_a_mark_must_be_named():
    data = ROWS.format("Jam").encode("utf-16-le")
    assert source(data).undecoded
    assert titles(data, encoding="utf-16le") == ["Tea", "Jam"]


def test_a_wrong_name_is_told_as_such():
    data = ROWS.format("Ť").encode("cp1250")
    assert "Line 3 is not windows-1252 text" in errors(data, encoding="latin1")[0]


def test_the_names_in_a_zip_of_pictures_follow_the_same_rule():
    assert titles(zipped_as("utf-8", "Città.png")) == ["Città"]
    data = zipped_as("cp850", "Città.png")
    assert "The name Citt?.png in the zip is not UTF-8 text. Unpack" in errors(data)[0]
    assert titles(data, encoding="cp850") == ["Città"]


def test_in_a_zip_with_a_list_the_encoding_is_the_lists():
    rows = {"cards.csv": "kind,title,image\nevent,Città,Città.png".encode("mac-roman")}
    deck = draft(zipped_as("utf-8", "Città.png", **rows), encoding="macintosh").own
    assert (deck.cards[0].title, deck.images["Città.png"]) == ("Città", ART)
    refused = source(zipped_as("cp850", "Città.png", **rows), "a.zip")
    assert "Unpack the zip" in str(refused.problems[0].error) and not refused.undecoded


def test_an_encoding_is_recalled_for_later_versions_only_beside_older_notes(home):
    def recalled(text, name):
        return remembered.in_last_encoding(source(text.encode("cp1250"), name)).encoding

    entry = {"name": "mine", "headers": ["kind", "title"], "columns": {}, "kinds": {}}
    entry |= {"default_kind": "", "sheets": [], "markup": True, "deck": "Old", "extends": False}
    (home / "imports.json").write_text(json.dumps({"version": 1, "files": [entry], "decks": []}))
    rows = ROWS.format("Żona")
    assert recalled(rows, "mine.csv") == ""
    remembered.remember(source(rows.encode("cp1250"), "war.csv").reopen("windows-1250"), Choices())
    assert recalled(rows, "war v2.csv") == "windows-1250"
    assert recalled(rows, "peace.csv") == recalled("a,b\nŻ,1", "war.csv") == ""
    assert remembered.recall(source(rows, "mine.csv")) == Choices(markup=True)
