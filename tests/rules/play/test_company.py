"""Coming and going."""

import pytest

from companion.deck.builtin import builtin_deck
from companion.errors import InputError, RefusedError
from companion.explain.report.battle import battle_report
from companion.locale import translator
from companion.printing.report import report_pdf
from companion.rules import commands as cmd
from companion.rules.formats import codec
from companion.rules.table.setup import MAX_SEATS, check_setup, new_setup
from companion.rules.table.state import rematch
from companion.service.views.table import table_view
from companion.store.tables import open_store
from tests.explain.test_story import played
from tests.games import A, B, C, D, Game
from tests.store.playing import added_again

TEN = "A B C D E F G H I J _"
EN = translator()


def test_a_leaver_goes_like_the_dead_but_fires_no_trigger():
    game = Game("A B C _", hp={"B": 6}, abilities=["when neighbour dies: self heal 1"])
    before = game.do(cmd.Next(), cmd.Equip(B, 2)).table
    game.do(cmd.Leave(B))
    assert (game.line, game.table.to_reveal, game.table.prompts) == ("A _ C", (A, C), ())
    assert game.do(cmd.Revive(B)).table == before.but(handovers=(B,))


def test_the_last_to_stay_wins():
    assert Game("A B _").do(cmd.Leave(A)).table.winners == (B,)


@pytest.mark.parametrize(("after", "order"), [(None, "ABCZ"), (A, "AZBC"), (B, "ABZC")])
def test_a_latecomer_reveals_and_takes_the_initiative_from_their_seat(after, order):
    game = Game("A B _ C", hp={"B": 4}).do(cmd.Join("Z", after=after), cmd.Next())
    assert (game.line, game.hp["Z"], game.named(game.table.to_reveal)) == ("A B _ C Z", 4, order)
    assert game.named([game.do(cmd.Impact()).table.initiative]) == order[1]
    again = rematch(game.table, 1)
    assert [(seat.name, seat.hp) for seat in again.seats] == [(name, 10) for name in order]


def test_a_latecomer_gets_a_free_character_with_its_ability():
    game = Game("A B C D E F G H I _", abilities=["self heal 1"] * 10).do(cmd.Join("Z", " Boris "))
    seat = game.table.seats[-1]
    assert (seat.character, seat.ability, seat.title) == (9, "B9", "Boris")


@pytest.mark.parametrize(
    ("commands", "names"),
    [
        ([cmd.Leave(B), cmd.Join("Z")], "ACDEFGHIJZ"),
        ([cmd.Kill((B,)), cmd.Leave(B)], "ACDEFGHIJ"),
        ([cmd.Kill((C,)), cmd.Kill((B,)), cmd.Join("Z")], "ABDEFGHIJZ"),
        ([cmd.Leave(B), cmd.Join("Z"), cmd.Leave(A), cmd.Revive(B)], "BCDEFGHIJZ"),
    ],
)
def test_who_plays_the_rematch(commands, names):
    again = rematch(Game(TEN).do(*commands).table, 1)
    check_setup(again)
    assert "".join(seat.name for seat in again.seats) == names


@pytest.mark.parametrize(
    ("commands", "cause"),
    [
        ([cmd.Join("Z")], "line is full"),
        ([cmd.Leave(A), cmd.Join("Z"), cmd.Revive(A)], "line is full"),
        ([cmd.Leave(A), cmd.Next(), cmd.Join("Z")], "between rounds"),
        ([cmd.Leave(A), cmd.Join("b")], "twice"),
        ([cmd.Leave(A), cmd.Join("Z", after=10)], "Nobody sits"),
        ([cmd.Leave(A), cmd.Leave(A)], "A has left"),
        ([cmd.Leave(A), cmd.MoveTo(A, 2)], "A has left"),
        ([cmd.RenameCharacter(A, "x" * 25)], "too long"),
    ],
)
def test_refusals(commands, cause):
    with pytest.raises(RefusedError, match=cause):
        Game(TEN).do(*commands)


def test_the_report_tells_a_leaver_from_the_dead():
    game = Game("A B C D _")
    first = game.table
    commands = [cmd.Kill((C,)), cmd.Leave(C), cmd.Impact(), cmd.Leave(B), cmd.Join("Z", "Boris")]
    found = battle_report(first, played(game, *commands, cmd.Kill((D,))), None, EN)
    assert [(f.name, f.note, f.hp, f.fell, f.figures[2]) for f in found.fighters] == [
        ("A", "10 HP left", (10, 10, 10), False, 0),
        ("Z", "Boris · 10 HP left", (0, 0, 10), False, 0),
        ("B", "left in round 2", (10, 10, 0), False, 0),
        ("D", "fell in round 2", (10, 10, 0), True, 0),
        ("C", "fell in round 1", (10, 0, 0), True, 0),
    ]


def test_the_fullest_table_is_stored_shown_and_printed():
    store, deck = open_store(), builtin_deck()
    table_id = store.create(new_setup("ABCDEFGHIJ", rules=deck.rules), deck)
    for seat in range(MAX_SEATS - 10):
        store.submit(table_id, cmd.Leave(seat))
        store.submit(table_id, cmd.Join(f"Late {seat}"))
    store.submit(table_id, cmd.Leave(10))
    with pytest.raises(RefusedError, match="20 players in all"):
        store.submit(table_id, cmd.Join("Z"))
    table = store.submit(table_id, cmd.RenameCharacter(11, "Boris")).table
    copy, fork = added_again(store, store.export(table_id)), store.fork(table_id)
    store.submit(fork, cmd.Announce())
    store.database.close()
    assert store.load(copy).table == store.history(fork)[0].before == table
    shown = table_view(store.load(copy), EN)
    assert [seat["left"] for seat in shown["seats"]] == [True] * 11 + [False] * 9
    assert (shown["seating"], shown["seats"][11]["character"]) == (tuple(range(20)), "Boris")
    steps = store.history(copy)
    assert report_pdf(battle_report(steps[0].before, steps, deck, EN), "today", EN, "letter")


def test_a_characters_title_is_checked_when_it_is_read():
    data = codec.dump_setup(new_setup("AB"))
    data["seats"][0]["title"] = "a\0b"
    with pytest.raises(InputError, match="cannot be shown"):
        codec.load_setup(data)
