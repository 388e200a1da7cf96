"""A new table of the published game: its turns, its names, and My box as its deck."""

import json

import pytest

from companion.cli.main import main
from companion.deck.builtin import NAME, builtin_deck
from companion.deck.library.shelf import MY_BOX
from companion.errors import RefusedError
from companion.locale import translator
from companion.rules.commands import ChangeHp, RenameCharacter
from companion.rules.table.setup import new_setup
from companion.service.box.saved import open_box
from companion.service.club import standings
from companion.service.play import board, history, lookup
from companion.service.request import REFEREE, Request
from companion.service.setup import form
from companion.store.tables import open_store
from companion.ui.pages.decks import parts
from tests.service.box.boxes import create, save


def choices(table=""):
    return json.loads(json.dumps(form.choices(REFEREE, Request(table))))


@pytest.mark.parametrize(
    ("more", "turns"),
    [
        ({}, False),
        ({"options": {"base_hp": 9}}, False),
        ({"options": {"turns": True}}, True),
        ({"deck": MY_BOX}, False),
        ({"deck": NAME}, True),
        ({"deck": NAME, "options": {"turns": False}}, False),
        ({"dealt": True, "options": {"turns": False}}, True),
    ],
)
def test_turns_follow_the_cards_unless_chosen_and_a_rematch_keeps_them(more, turns):
    table = create({}, {}, **more)
    assert table.table.options.turns is turns
    assert choices(table.id)["seating"]["options"]["turns"] is turns


def test_the_first_seating_follows_the_deck_that_a_program_puts_in():
    seating = choices()["seating"] | {"deck": NAME}
    assert create(*seating.pop("seats"), **seating).table.options.turns


@pytest.mark.parametrize(
    ("flags", "turns", "has_deck"),
    [
        ([], False, False),
        (["--turns"], True, False),
        (["--deck", "my box"], False, False),
        (["--builtin-deck"], True, True),
        (["--dealt"], True, True),
    ],
)
def test_the_command_has_the_same_default(flags, turns, has_deck, capsys):
    assert main(["table", "new", "Ada", "Lev", *flags]) == 0
    saved = open_store().load(capsys.readouterr().out.strip())
    assert (saved.table.options.turns, bool(saved.deck)) == (turns, has_deck)


def test_my_box_brings_in_none_of_our_cards_and_is_not_dealt(capsys):
    save("Boris", extra_hp=2)
    saved = create({"title": "Boris"}, {}, deck=MY_BOX)
    assert (saved.deck, saved.table.setup.rules, saved.table.hp) == (None, (), (12, 10))
    with pytest.raises(RefusedError, match="cannot deal My box"):
        create({}, {"player": "easy"}, deck=MY_BOX)
    assert main(["table", "new", "Ada", "Lev", "--deck", MY_BOX, "--dealt"]) != 0
    assert "cannot deal My box" in capsys.readouterr().err
    assert "built-in" not in parts.summary(open_box(), translator("en"))


def test_a_nameless_seat_is_numbered_in_the_tables_language():
    assert create({}, {"name": "Ada"}, {}, language="it").table.names[::2] == (
        "Giocatore 1",
        "Giocatore 3",
    )
    assert create({}, {"name": "player 1"}, {}).table.names == ("Player 2", "player 1", "Player 3")


@pytest.mark.parametrize("language", ["en", "it"])
def test_none_of_our_characters_is_named(language):
    table, tr = create(*[{}] * 10, language=language), translator(language)
    for command in (RenameCharacter(0, "Boris"), RenameCharacter(0, ""), ChangeHp(1, -5)):
        open_store().submit(table.id, command)
    asked = Request(table.id, tr, {"q": "cook cuoco"})
    answers = [f(REFEREE, asked) for f in (board.table, history.story, lookup.report)]
    answers += [lookup.rules(REFEREE, Request(table.id, tr, {"q": q})) for q in ("cook", "cuoco")]
    answers.append(form.preview(REFEREE, Request("", tr, {"seats": [{"character": 0}, {}]})))
    text = json.dumps(answers, ensure_ascii=False)
    ours = [t for c in builtin_deck().characters for t in (c.line.title, c.line.title_it)]
    assert [title for title in ours if title in text] == []


def test_nameless_seats_are_no_regulars_and_have_no_standing():
    released = open_store().create(new_setup(["Lev", "The Cook"]), None)
    for table in (released, create({"name": "Ada"}, {}, language="it").id):
        open_store().submit(table, ChangeHp(1, -10))
    assert [player["name"] for player in choices()["players"]] == ["Ada", "Lev"]
    games = standings.club(open_store()).games
    assert {row.player.name for row in standings.standings(games)} == {"Ada", "Lev"}
    assert [seat["name"] for seat in choices(released)["seating"]["seats"]] == ["Lev", ""]
