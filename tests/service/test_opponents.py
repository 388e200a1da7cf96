"""Games against bots: how they are begun, what the bots are called, and how a person places."""

import html
from dataclasses import replace

import pytest

from companion.deck.builtin import builtin_deck
from companion.explain.story.beat import Namer
from companion.locale import translator
from companion.rules import commands as cmd
from companion.rules.effects.vocabulary import Kind
from companion.rules.table.setup import Dealing, Player, new_setup
from companion.service.club import standings
from companion.service.learn import lessons
from companion.service.pages import home
from companion.service.play import tables
from companion.service.players.members import members
from companion.service.request import REFEREE, Request
from companion.service.setup import form
from companion.store.model import Undo
from companion.store.tables import open_store
from tests.service.sitting import Sitting, drafted

EN, IT = translator("en"), translator("it")


def ask(function, data=None, table="", tr=EN):
    return function(REFEREE, Request(table, tr, data))


def names(opened):
    return open_store().load(opened["id"]).table.names


@pytest.mark.parametrize(
    ("query", "label", "wish"),
    [
        ({}, "4 easy bots", '"level": "easy", "bots": 4'),
        ({"level": "expert", "bots": "1"}, "1 expert bot<", '"level": "expert", "bots": 1'),
        ({"level": "person", "bots": "10"}, "4 easy bots", '"level": "easy", "bots": 4'),
    ],
)
def test_home_offers_the_bots_that_the_device_chose(query, label, wish):
    page = html.unescape("".join(str(node) for node in ask(home.show, query).body if node))
    assert label in page and wish in page


@pytest.mark.parametrize("tr", [EN, IT])
def test_bots_go_by_their_characters_names_and_stay_out_of_the_club(tr):
    table = Sitting(ask(form.against_bots, {"name": "Ada", "bots": 9}, tr=tr)["id"])
    namer = Namer(table.table, builtin_deck(), tr)
    assert table.table.names == ("Ada", *map(namer.character_title, range(1, 10)))
    table.do(None, cmd.Kill(tuple(range(9))))
    assert not members().roster.players and not standings.club(open_store()).games


def test_a_bot_never_takes_a_persons_name():
    assert len(set(names(ask(form.against_bots, {"name": "The Cook", "bots": 9})))) == 10
    seating = {"seats": [{"player": "easy", "character": 0}, {"name": " the  cook"}]}
    assert not ask(form.preview, seating)["faults"]
    assert names(ask(form.create, seating)) == ("The Cook (2)", "the cook")


@pytest.mark.parametrize(("title", "called"), [("Orc", "Orc"), ("...", "Bot")])
def test_a_makers_characters_may_share_a_title_or_have_one_that_is_no_name(title, called):
    ours = builtin_deck()
    cast = [each.line for each in ours.characters]
    cards = [
        replace(c, title=title) if c in cast and c.kind is Kind.LINE else c for c in ours.cards
    ]
    deck = replace(ours, cards=tuple(cards))
    earlier = open_store().create(new_setup("AB", rules=deck.rules), deck)
    seats = [{"name": "Ada"}, {"player": "easy"}, {"player": "easy"}]
    opened = ask(form.create, {"seats": seats, "deck_of": earlier})
    assert names(opened) == ("Ada", called, f"{called} (2)")


def test_a_rematch_renames_only_the_bots_that_were_called_after_a_character():
    deck, dealing = builtin_deck(), Dealing((Player.PERSON, *[Player.EASY] * 2))
    setup = new_setup(["Ada", "The Sexton", "Bot 2"], rules=deck.rules, dealing=dealing)
    first = open_store().create(setup, deck)
    assert names(ask(tables.rematch, table=first)) == ("Ada", "The Poet", "Bot 2")
    again = ask(form.choices, table=first, tr=IT)["seating"]
    seats = list(again["seats"])
    seats[1]["character"] = 7
    opened = ask(form.create, {**again, "seats": seats}, tr=IT)
    assert names(opened) == ("Ada", "La Barbiera", "Bot 2")


def test_a_characters_article_fits_its_sentence_and_a_persons_name_is_left_alone():
    deck = builtin_deck()

    def namer(tr, *called):
        game = open_store().create(new_setup(called, rules=deck.rules), deck)
        return Namer(open_store().load(game).table, deck, tr)

    english = namer(EN, "The Cook", "The Poet", "The Edge")
    assert english.names((0, 1, 2)) == "The Cook, the Poet and The Edge"
    italian = namer(IT, "Il Cuoco", "La Poetessa", "La Rosa")
    assert [IT("{name}'s card:", name=italian.name(seat)) for seat in range(3)] == [
        "Carta del Cuoco:",
        "Carta della Poetessa:",
        "Carta di La Rosa:",
    ]
    backfired = IT("{victim} played a card that backfired.", victim=italian.names([1]))
    assert backfired.startswith("Alla Poetessa si")


def placing(table):
    (only,) = table.deal["placings"]
    return only["text"], only["won"], only["level"]


def test_a_place_is_told_on_falling_and_is_withdrawn_by_undo():
    table = Sitting(drafted("phhhh")).do(None, cmd.Kill((1, 2)))
    assert "placings" not in table.deal
    open_store().submit(table.id, cmd.Kill((0,)))
    assert placing(table) == ("You came 3rd of 5", False, "hard")
    open_store().submit(table.id, cmd.Kill((3,)))
    assert placing(table) == ("You came 3rd of 5", False, "hard")
    for _ in range(2):
        open_store().submit(table.id, Undo())
    assert "placings" not in table.deal


@pytest.mark.parametrize(
    ("letters", "falling", "expected"),
    [
        ("pxx", (1, 2), ("You came 1st of 3", True, "expert")),
        ("pxh", (0, 1), ("You came joint 2nd of 3", False, "hard")),
        ("pe", (0, 1), ("You came joint 1st of 2", False, "easy")),
    ],
)
def test_a_draw_is_no_win_and_mixed_bots_count_as_the_weakest(letters, falling, expected):
    assert placing(Sitting(drafted(letters)).do(None, cmd.Kill(falling))) == expected


def test_only_a_game_played_alone_and_unaided_counts_in_a_record():
    weakened, minded = Sitting(drafted("ph")), Sitting(drafted("ph"))
    lesson, company = Sitting(ask(lessons.start_game)["id"]), Sitting(drafted("pph"))
    for command in (cmd.SetPlayer(1, Player.EASY), cmd.SetPlayer(1, Player.EXPERT)):
        open_store().submit(weakened.id, command)
    for command in (cmd.SetPlayer(0, Player.HARD), cmd.SetPlayer(0, Player.PERSON)):
        open_store().submit(minded.id, command)
    games = (weakened, minded, lesson, company)
    for table in games:
        open_store().submit(table.id, cmd.Kill((0,)))
    assert [placing(table)[2] for table in games] == ["easy", None, None, None]
