"""Faults are planted in the built-in deck, and the playtest must name those and no others."""

from dataclasses import replace

import pytest

from companion.deck.model import Card, Deck, Kind
from companion.locale import translator
from companion.playtest import game, lab, remedies
from companion.playtest.findings import findings
from companion.playtest.lab import Bots
from companion.playtest.report import playtest
from companion.rules.effects.vocabulary import ACTION_KINDS
from companion.rules.formats.phrases import parse_effect
from tests.playtest.decks import DECK, with_cards

EN = translator("en")


def found(deck, players=3, games=40, seed=1, bots=Bots.SURVIVE):
    """The texts, by fault and code."""
    report = playtest(deck, players, games, seed, bots, jobs=1)
    return {(f.fault, f.card and f.card.code): f.text for f in findings(report, EN)}


def with_ability(effect):
    cards = (replace(c, effect=effect) if c.code == "B01" else c for c in DECK.cards)
    return Deck("Test", tuple(cards))


@pytest.mark.parametrize("games", [1, 2, 5, 15])
def test_few_games_raise_no_false_alarm(games):
    for seed, players in enumerate((2, 3, 5)):
        assert found(DECK, players, games, seed) == {}


@pytest.mark.parametrize(
    ("kind", "effect", "milder"),
    [
        (Kind.ASSAULT, "everyone damage 9", "everyone damage 1"),
        (Kind.ASSAULT, "explosive middle 9 6", "explosive middle 1 1"),
        (Kind.EVENT, "others damage 6; self draw 2", "others damage 1; self draw 2"),
        (Kind.EVENT, "targets stronger 12", "targets stronger 2"),
    ],
)
def test_a_deadly_card_is_named_with_a_milder_effect_and_no_other_is_blamed(kind, effect, milder):
    texts = found(with_cards(Card(kind, "Doom", 3, "X1", effect)))
    assert [key for key in texts if key[1]] == [("deadly", "X1")]
    assert texts["deadly", "X1"].endswith(f"Try “{milder}”.")


def test_a_card_that_wins_without_damage_is_too_strong():
    cloak = Card(Kind.EQUIPMENT, "Cloak", 3, "X1", "when hit: self unhittable", durability=9)
    assert found(with_cards(cloak), 2, 200)["strong", "X1"].endswith("Try a durability of 2.")


def test_an_assault_that_decides_the_game_by_the_initiative_is_too_strong():
    lottery = Card(Kind.ASSAULT, "Lottery", 9, "X1", "holder damage 6")
    text = found(with_cards(lottery), 2, 400, bots=Bots.RANDOM)["strong", "X1"]
    assert text.endswith("Try “holder damage 3”.")


def test_a_strong_ability_is_named_with_its_character_and_the_losers_are_not():
    texts = found(with_ability("once a round: others damage 1; self heal 1"), games=100)
    assert [key for key in texts if key[1]] == [("strong", "B01")]
    assert "The Cook is unfair" in texts["strong", "B01"]
    assert texts["strong", "B01"].endswith("Try “once a game: others damage 1; self heal 1”.")


def test_a_character_that_loses_is_unfair():
    deck = with_ability("once a round: self damage 3")
    assert "The Cook is unfair" in found(deck, 5, 180, bots=Bots.RANDOM)["weak", "B01"]


def test_an_ability_with_no_character_is_named_before_the_decks_faults():
    spare = Card(Kind.ABILITY, "Spare", 1, "X1", "when hit: self armour 3")
    step = Card(Kind.MANOEUVRE, "Step", 4, "X2", "self move 1")
    texts = found(with_cards(spare, step, without=ACTION_KINDS), games=1)
    assert list(texts) == [("ownerless", "X1"), ("missing", None)]


def test_short_drawn_games_are_laid_at_the_door_of_their_cause():
    texts = found(with_cards(Card(Kind.ASSAULT, "End", 60, "X1", "everyone damage 12")), games=150)
    assert list(texts) == [("deadly", "X1"), ("draws", None), ("short", None)]
    assert all("X1 End" in text for text in texts.values())
    assert "against 10 with the built-in deck" in texts["short", None]


def test_long_games_are_measured_against_ours_at_the_same_table():
    lull = Card(Kind.ASSAULT, "Lull", 150, "X1", "everyone draw 1")
    assert "against 7 with" in found(with_cards(lull), 2)["long", None]


def test_a_card_that_feeds_itself_is_named():
    loop = Card(Kind.EQUIPMENT, "Mill", 20, "X1", "self repair 2; self draw 1", durability=3)
    text = found(with_cards(loop), 2, 2)["loop", "X1"]
    assert text.endswith("Try “once a round: self repair 2; self draw 1”.")


def test_a_game_of_too_much_work_is_given_up_and_not_called_short(monkeypatch):
    monkeypatch.setattr(game, "MAX_STEPS", 40)
    texts = found(DECK, games=20)
    assert list(texts) == [("endless", None)]
    assert texts["endless", None].startswith("20 of 20 games were given up")


def test_bots_that_had_to_guess_say_so_and_call_no_card_worthless(monkeypatch):
    monkeypatch.setattr(lab, "MAX_THOUGHT", 1)
    maze = Card(Kind.MANOEUVRE, "Maze", 9, "X1", "; ".join(["anyone move 1"] * 8))
    assert list(found(with_cards(maze))) == [("choices", "X1")]


@pytest.mark.parametrize("language", ["en", "it"])
def test_every_effect_that_is_suggested_can_be_typed_in(language):
    tr = translator(language)
    for card in DECK.of_kind(Kind.ABILITY, Kind.ASSAULT, *ACTION_KINDS):
        texts = [remedies.weaken(card, tr), remedies.soften(card, 0.3, tr)]
        texts += [remedies.strengthen(card, tr)] * (card.kind is not Kind.ASSAULT)
        for text in texts:
            if "“" in text and text.split(" “")[0].isalpha():
                assert parse_effect(text.split("“")[1][:-2], card.kind) != card.parsed


def test_it_is_a_finding_that_none_of_the_makers_cards_was_played():
    prose = Card(Kind.EVENT, "Prose", 3, "X1", text="Sing.")
    assert "None of your cards" in found(with_cards(prose), games=1)["missing", None]
    assert not found(with_cards(prose, Card(Kind.EVENT, "Tea", 1, "X2", "self draw 1")), games=1)


def test_no_card_adds_to_the_chance_to_win_where_nobody_wins():
    doom = Card(Kind.ASSAULT, "Doom", 5, "X1", "everyone damage 12")
    soup = Card(Kind.EVENT, "Soup", 30, "X2", "self draw 1")
    nap = Card(Kind.EVENT, "Nap", 30, "X3", "self damage 1; self draw 2")
    deck = with_cards(doom, soup, nap, without=(Kind.ABILITY, Kind.ASSAULT, *ACTION_KINDS))
    report = playtest(deck, 3, 30, 1, Bots.RANDOM, jobs=1)
    assert not report.tally.endings["win"]
    assert {effect.value for _, effect in report.card_figures(*ACTION_KINDS)} == {0}
