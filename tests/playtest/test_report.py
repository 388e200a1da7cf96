"""Whole playtests, and what they find."""

import time
from dataclasses import replace
from functools import partial
from statistics import median

import pytest

from companion.deck.model import Card, Deck, Kind
from companion.errors import InputError
from companion.locale import translator
from companion.playtest import lab
from companion.playtest.lab import Bots
from companion.playtest.report import playtest
from companion.playtest.run import Lab
from companion.rules import commands as cmd
from companion.rules.decide import resolve
from companion.rules.effects.vocabulary import ACTION_KINDS
from companion.rules.events import Revealed
from companion.rules.table.state import start
from tests.effort import THOROUGH
from tests.playtest.decks import DECK, blank, harmless, with_cards

EN = translator("en")


def run(deck=DECK, players=3, games=40, seed=1, bots=Bots.SURVIVE, **options):
    return playtest(deck, players, games, seed, bots, **{"jobs": 1, **options})


def test_the_seed_alone_decides_the_result_on_any_number_of_cores(monkeypatch):
    monkeypatch.setattr(lab, "cores", lambda: 2)
    heard = []
    quick = partial(run, players=2, bots=Bots.RANDOM)  # `tests/cli` does this with the others.
    assert quick(games=110, jobs=2, progress=heard.append).tally == quick(games=110).tally
    assert heard == [20, 40, 60, 80, 100, 110]
    assert quick(games=5, seed=2).tally != quick(games=5).tally


def test_a_stopped_run_reports_what_that_many_games_would(monkeypatch):
    monkeypatch.setattr(lab, "cores", lambda: 1)
    bench = Lab()
    stopped = bench.start(DECK, 2, 1_000_000, 7, Bots.SURVIVE)
    try:
        with pytest.raises(InputError, match="Another playtest is running"):
            bench.start(DECK, 2, 10, 1, Bots.RANDOM)
        while stopped.running and not stopped.done:
            time.sleep(0.01)
    finally:
        stopped.stop()
        stopped.wait()
    assert stopped.done > 0 and not stopped.failed
    assert stopped.report.to_data(EN) == run(players=2, games=stopped.done, seed=7).to_data(EN)


def test_wins_draws_and_lengths_add_up():
    report = run(players=4, bots=Bots.RANDOM, games=40)
    wins = 1 - report.ending("draw").value
    assert sum(each.value for each in report.lengths.values()) == pytest.approx(1)
    for group in ("seat", "position"):
        assert sum(each.value for each in report.win_rates(group).values()) == pytest.approx(wins)
    rates = report.by_character(EN).values()
    assert sum(rate.cases for rate in rates) == 160
    assert sum(rate.value * rate.cases for rate in rates) == pytest.approx(40 * wins)


def test_first_deaths_idle_rounds_and_cards_played_are_those_of_the_games():
    deck = with_cards(Card(Kind.ASSAULT, "Sure Shot", 30, "X1", "special front 1 12"))
    report = run(deck, games=9)
    deaths, idle, cards = [], [], []
    for number in range(9):
        game = report.trial.deal(number)
        game.play()
        table, all_alive, played = start(game.table.setup), {}, 0
        for command in game.commands:
            outcome = resolve(table, command)
            all_alive[table.round] = all(outcome.table.hp) if table.announced else True
            played += isinstance(command, cmd.Play | cmd.Use)
            played += any(isinstance(e, Revealed) and e.code for e in outcome.events)
            table = outcome.table
        deaths.append(list(all_alive.values()).index(False) + 1)
        idle.append(len(all_alive) - deaths[-1])
        cards.append(played)
    data = report.to_data(EN)
    assert data["version"] == 1
    assert 0 < data["round_one_death_rate"] == round(deaths.count(1) / 9, 4)
    assert data["first_death_round"] == median(deaths)
    assert (data["idle_rounds"], data["cards_played"]) == (median(idle), median(cards))


def test_nobody_is_idle_in_a_duel_or_when_nobody_dies():
    assert run(players=2, games=5).idle_rounds[:2] == (0, 0)
    data = run(harmless(), games=1).to_data(EN)
    assert data["idle_rounds"] == data["round_one_death_rate"] == 0


def test_the_makers_cards_come_first():
    changed = replace(DECK.by_code["M01"], effect="self exposed 2")
    others = [card for card in DECK.cards if card.code != "M01"]
    added = Card(Kind.EVENT, "Nap", 5, "X1", "self draw 1")
    report = run(Deck("Test", (*others, changed, added)), games=20)
    assert set(list(report.to_data(EN)["card_effect"])[:2]) == {"M01", "X1"}
    assert sum(map(report.is_own, report.cards.deck.cards)) == 2


def test_a_game_that_never_ends_is_given_up_with_a_warning():
    report = run(harmless(), games=3)
    assert report.ending("endless").value == 1 and report.ending("draw").value == 0
    assert report.warnings(EN)[0].startswith("3 of 3 games did not end within 100 rounds.")


def test_worthless_cards_are_named_and_a_winning_card_stands_out():
    report = run(
        with_cards(
            Card(Kind.EVENT, "Own Goal", 4, "X1", "self damage 2"),
            Card(Kind.MANOEUVRE, "Stand Tall", 4, "X2", "self exposed 1"),
            Card(Kind.EQUIPMENT, "Hair Shirt", 4, "X3", "when hit: self exposed 1", durability=2),
            Card(Kind.EVENT, "Armistice", 1, "X4", "others damage 12"),
        ),
        games=120,
    )
    assert [card.code for card in report.never_worth_playing] == ["X1", "X2", "X3"]
    assert any(w.startswith("X1 Own Goal is never worth playing.") for w in report.warnings(EN))
    best = report.card_figures(*ACTION_KINDS)[0]
    assert best.card.code == "X4" and best.effect.low > 0.3


def test_random_bots_have_no_opinion_of_a_card():
    deck = with_cards(Card(Kind.EVENT, "Own Goal", 4, "X1", "self damage 2"))
    assert run(deck, bots=Bots.RANDOM).never_worth_playing == []


def test_a_card_with_no_effect_is_listed_and_never_dealt():
    deck = with_cards(Card(Kind.EVENT, "By Hand", 30, "X1"), Card(Kind.ASSAULT, "Too", 9, "X2"))
    report = run(deck, games=10)
    assert [card["code"] for card in report.to_data(EN)["left_out"]] == ["X1", "X2"]
    assert report.tally == run(games=10).tally


def test_characters_play_on_without_their_abilities():
    report = run(blank(Kind.ABILITY), players=10, games=3)
    assert len(report.cards.left_out) == len(report.by_character(EN)) == 10


def test_our_cards_stand_in_for_a_whole_pile_with_no_effects():
    report = run(blank(Kind.ASSAULT, *ACTION_KINDS), games=5)
    assert report.ending("endless").value == 0
    assert report.warnings(EN) == [
        "No Assault has an effect, so the built-in ones stood in.",
        "No action card has an effect, so the built-in ones stood in.",
    ]


def test_too_few_action_cards_still_make_a_game():
    deck = with_cards(Card(Kind.MANOEUVRE, "Step", 4, "X1", "self move 1"), without=ACTION_KINDS)
    report = run(deck, games=5)
    assert report.warnings(EN) == ["There are too few action cards to give everyone five."]


@pytest.mark.parametrize(
    ("players", "games"), [(2, 120 if THOROUGH else 60), (10, 30 if THOROUGH else 15)]
)
def test_our_deck_suits_the_smallest_and_the_largest_table(players, games):
    report = run(players=players, games=games)
    assert 7 <= report.median.value <= 15 and report.p99.value <= 30
    assert report.warnings(EN) == []


def test_our_deck_is_balanced_as_far_as_a_short_playtest_shows():
    report = run(players=5, games=1000 if THOROUGH else 100)
    assert 7 <= report.median.value <= 15 and report.p99.value <= 30
    assert report.ending("draw").value < 0.05 and report.warnings(EN) == []
    for name, rate in report.by_character(EN).items():
        assert rate.low < 0.24 and rate.high > 0.16, name
    assert run(players=5, games=10, bots=Bots.MIXED).survivor.low > 0.3
