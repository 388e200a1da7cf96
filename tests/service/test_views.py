"""What the board is told about cards and Assaults that are entered by hand."""

from dataclasses import replace

import pytest

from companion.deck.box import completed
from companion.explain.story.narrate import narrate
from companion.locale import translator
from companion.rules import commands as cmd
from companion.service.views.table import table_view
from companion.store.model import Saved, Step
from tests.games import A, B, C, Game, blast, card


def view(game, *commands):
    game.do(*commands)
    last = Step(1, 0, commands[-1], tuple(game.events), game.before, None)
    deck = completed(game.deck) if game.deck.cards else None
    return table_view(Saved("t", 1, game.table, deck, last, None, None), translator())


@pytest.mark.parametrize(
    ("commands", "player", "by_hand"),
    [
        ([cmd.Next()], A, False),
        ([cmd.Reveal("M1")], A, True),
        ([cmd.Reveal("M1"), card(cmd.ChangeHp(B, -1), "same")], A, False),
        ([cmd.Reveal("M2")], A, False),
        ([cmd.Reveal("M2"), cmd.Abandon()], A, True),
        ([cmd.Reveal("E1")], A, False),
        ([cmd.Play(B, "E1")], B, True),
        ([cmd.Reveal("Q1")], A, False),
        ([cmd.Reveal("Q1"), cmd.Use(A, 1)], A, True),
        ([cmd.Equip(B, 1), cmd.Use(B, 1)], B, True),
        ([cmd.Play(B, "E1"), cmd.Impact()], None, False),
    ],
)
def test_a_card_that_the_referee_must_enter(commands, player, by_hand):
    shown = view(Game("A B C _", M1="", M2="other back 1", E1="", Q1=""), cmd.Next(), *commands)
    assert (shown["player"], shown["by_hand"]) == (player, by_hand)


@pytest.mark.parametrize(
    ("commands", "text", "damage"),
    [
        ([cmd.WriteAssault((A, B, C), 1)], "It hits everyone: 1 damage each.", "111"),
        ([cmd.WriteAssault((C, A), 2)], "It hits A and C: 2 damage each.", "22"),
        ([cmd.WriteAssault(damage=2)], "Tick whom it hits: 2 damage each.", ""),
        (
            [blast(1), cmd.WriteAssault(knock=1)],
            "Explosive 3/1 on position 1. After the damage, move everyone who was hit back 1.",
            "31",
        ),
    ],
)
def test_the_banner_and_the_forecast_show_what_is_written(commands, text, damage):
    shown = view(Game("A B C _"), *commands)
    assert (shown["phase"], shown["banner"]["text"]) == ("reveal", text)
    assert "".join(map(str, shown["outlook"]["damage"].values())) == damage


def test_what_is_shown_as_written_can_be_sent_again():
    game = Game("A B C _")
    shown = view(game, cmd.WriteAssault((A, B), 2, wear=12), cmd.Kill((B,)))["written"]
    assert cmd.WriteAssault(**shown) == cmd.WriteAssault([A], 2, wear=12)


@pytest.mark.parametrize(
    ("effect", "commands", "standing"),
    [
        ("when pushed: self heal 1", [cmd.Next()], "waiting"),
        ("when pushed: self heal 1", [cmd.MoveTo(B, 2)], "triggered"),
        ("self heal 1", [cmd.Next()], "at_will"),
        ("once a round: self heal 1", [cmd.Use(A), cmd.Use(A, 1)], "spent"),
        ("", [cmd.Next()], "by_hand"),
    ],
)
def test_where_an_ability_and_equipment_stand(effect, commands, standing):
    game = Game("B A C _", abilities=[effect], Q1=effect)
    seat = view(game, cmd.Equip(A, 2, code="Q1"), *commands)["seats"][A]
    for shown in (seat["ability"], *seat["gear"]):
        assert (shown["standing"], shown["ready"]) == (standing, standing != "spent")


def test_impact_says_that_it_drops_a_waiting_card():
    shown = view(Game("A B C _", M1="other back 1"), cmd.Reveal("M1"), cmd.Impact())
    assert [beat["text"] for beat in shown["story"]["beats"]][:2] == [
        "Impact: nobody is hurt.",
        "The rest of Card M1 is left undone.",
    ]


@pytest.mark.parametrize(("hp", "verdict"), [(2, "B dies"), (3, "B takes 2")])
def test_an_options_verdict_counts_the_hp_that_it_costs(hp, verdict):
    game = Game("A B C _", {"B": hp}, E1="other chooses; they damage 2 or they forward 1")
    shown = view(game, blast(4, 3, 0), cmd.Play(A, "E1"), cmd.Choose(B))
    assert [each["verdict"] for each in shown["question"]["options"]] == [verdict, "nobody is hurt"]


def test_a_story_repeats_neither_a_remark_nor_a_full_stop():
    game = Game("A B C _", E1="other steal; they draw 1; other steal")
    game.deck = replace(game.deck, cards=(replace(game.deck.cards[0], title="Sure?"),))
    game.do(cmd.Play(A, "E1"))
    told = [beat.text for beat in narrate(game.before, game.events, game.deck, translator())]
    assert told == ["A plays Sure?", "Part of Sure? has nothing to act on."]


@pytest.mark.parametrize(
    ("limit", "now", "later"),
    [
        ("once a round", "used this round", ""),
        ("once a game", "used up for this game", "used up for this game"),
    ],
)
def test_a_used_ability_says_for_how_long(limit, now, later):
    game = Game("A B _", abilities=[f"{limit}: self armour 1"])
    assert view(game, cmd.Use(A))["seats"][A]["ability"]["used"] == now
    assert view(game, cmd.Impact())["seats"][A]["ability"]["used"] == later


@pytest.mark.parametrize(
    ("hp", "assault", "damage"),
    [(10, [], 2), (10, [blast(1, 3, 0)], 5), (2, [blast(3, 1, 0)], 1), (3, [blast(1, 3, 0)], 3)],
)
def test_the_forecast_includes_the_ghosts_toll(hp, assault, damage):
    game = Game("A B C _", hp={"A": hp}, options={"ghosts": True})
    game.do(cmd.Kill((C,)), cmd.Impact(), *assault, cmd.Next())
    position = game.table.line.index(A) + 1
    shown = view(game, cmd.Haunt(C, position))
    assert (shown["outlook"]["damage"][str(A)], shown["ghosts"]["haunted"]) == (damage, position)
    assert game.do(cmd.Impact()).table.hp[A] == hp - damage
