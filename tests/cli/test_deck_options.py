"""A foreign list on the command line: each message names the option that settles it."""

import json
import re
import shlex
from pathlib import Path

import pytest

from companion.cli.main import main
from companion.deck.library import saved_decks
from companion.locale import translator
from companion.printing.proof import warnings_of

SPARE = "kind,title,Main Text,Duplication,Cost\nevent,Soup,Skip a card.,4,2\n"


@pytest.fixture
def frontline(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, text=None, status=0):
        if text:
            Path("a.csv").write_text(text, encoding="utf-8")
        assert main(shlex.split(line)) == status
        return capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("text", "status", "lines", "cards"),
    [
        ("Name,Description,Qty\nImp,Blocks.,2\nSpark,Burns.,3", 2, 1, 5),
        ('Name,Type,Text\nA,Spell,x\nB,Spell,x\nC,"Big $ ""Item""",x\nD,-1,x', 2, 3, 4),
        ("Nom,Classe du jeu,Texte\nA,event,Skip a card.\nB,assault,Duck down.", 2, 3, 2),
        (SPARE, 0, 1, 4),
        ("kind,title,text\nevent,A,<b>Duck.</b>\nevent,B,**Run**", 0, 1, 2),
    ],
)
def test_the_options_in_the_messages_read_the_file(frontline, text, status, lines, cards):
    options = re.findall(r"[Aa]dd (--.*)", frontline("deck check a.csv", text, status).err)
    assert len(options) == lines
    exported = frontline(f"deck export --deck a.csv {' '.join(options)}")
    found = json.loads(exported.out)["cards"]
    assert sum(card["count"] for card in found if card["text"]) == cards
    assert "markup" not in exported.err and "No rules" not in exported.err


def test_warnings_last_as_long_as_their_cause(frontline):
    def lasting(name):
        return " ".join(map(str, warnings_of(saved_decks.open_draft(name), translator())))

    assert "“Main Text”, “Duplication”, “Cost”" in frontline("deck export --deck a.csv", SPARE).err
    frontline("deck import a.csv")
    saved_decks.rename_deck("a", "b")
    assert re.search("left out “Main Text”.*No rules will be printed on .*Soup", lasting("b"))
    assert "“Cost”" in frontline("deck export --deck b").err
    frontline("deck import a.csv --as 'main text=text' --as Duplication=qty --as Cost=ignore")
    assert re.fullmatch("Each player holds five action cards.* built-in deck.", lasting("a"))
    assert lasting("Standard Issue") == ""


def test_an_import_is_remembered_and_says_so(frontline):
    frontline("deck import a.csv --as Spell=event", "Name,Type\nA,Spell")
    said = frontline("deck check a.csv", "Name,Type\nA,Spell\nB,Trap", 2).err
    assert "last import: --as Spell=event" in said and "Add --as Trap=event" in said
    assert "2 cards" in frontline("deck check a.csv --as Trap=event").out


@pytest.mark.parametrize(
    ("codec", "name", "title"),
    [("cp1250", "Windows-1250", "Żołnierz śpi"), ("mac-roman", "macintosh", "Don’t Look")],
)
def test_an_encoding_is_asked_for_every_time_until_the_file_is_utf_8(frontline, codec, name, title):
    def exported(options=""):
        said = frontline(f"deck export --deck a.csv {options}")
        return json.loads(said.out)["cards"][0]["title"]

    rows = f"kind;title\r\nevent;{title}\r\n"
    Path("a.csv").write_bytes(rows.encode(codec))
    for command in ("deck check", "deck import", "print --out o --deck", "playtest --deck"):
        said = frontline(f"{command} a.csv", status=2).err
        assert "Line 2 is not UTF-8" in said and "--encoding" in said
    assert (
        "no encoding “mac roman”"
        in frontline("deck check a.csv --encoding 'mac roman'", status=2).err
    )
    assert exported(f"--encoding {name}") == title
    frontline(f"deck import a.csv --encoding {name}")
    assert "--encoding" in frontline("deck check a.csv", status=2).err
    Path("a.csv").write_bytes(rows.encode())
    assert exported() == title


def test_ignoring_a_column_drops_no_card_of_that_kind(frontline):
    rows = "Name,Type,Health\nA,health,3\nB,Token,1"
    assert "1 card." in frontline("deck check a.csv --as Health=ignore --as Token=ignore", rows).out


def test_options_that_mean_nothing_are_named(frontline):
    assert "THEIRS=OURS" in frontline("deck check a.csv --as Spell=magic", SPARE, 2).err
    assert "expected one of" in frontline("deck check a.csv --default-kind x", status=2).err
    assert "no column or kind called “Kost”" in frontline("deck check a.csv --as Kost=text").err
    frontline("deck import a.csv --markup")
    assert saved_decks.open_draft("a").own.style.markup
    assert "saved deck" in frontline("deck export --deck a --sheet x", status=2).err
