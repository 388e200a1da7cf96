"""The surviving bot, and its short cuts to what the engine would say."""

import random
from collections import Counter

import pytest

from companion.bots.appraisal import Appraisal
from companion.bots.dice import Dice
from companion.bots.foresight import damage, foresight, played_out
from companion.bots.prices import CARD
from companion.bots.survivor import Survivor
from companion.bots.worth import know
from companion.deck.model import Card, Kind
from companion.playtest.lab import Bots
from companion.rules import commands as cmd
from companion.rules.dealt.view import in_the_open
from companion.rules.decide import resolve
from companion.rules.effects.choices import question
from companion.rules.play.impact import forecast
from companion.rules.table.setup import new_setup
from companion.rules.table.state import Task, start
from tests.playtest.decks import deal, with_cards

ODD_EFFECTS = [
    "other swap other; they damage 1; self initiative",
    "anyone move 2; they heal 3; neighbours discard 1",
    "target move 2; target turn; targets weaker 1",
    "target cancel; others exposed 1; anyone unhittable",
    "self damage 3; self heal 3",
    "other damage 12; self swap gap",
    "holder back 1; weakest armour 2",
    "other move up to 3; everyone reverse",
]


UNFORESEEN = {"tasks": (), "prompts": (), "passed_over": ()}


def plain(prospects):
    """Each ending as a value, without what only differs in how it is written down."""
    return {
        (
            table.but(line=line, unhittable=frozenset(table.unhittable), **UNFORESEEN)[1:],
            frozenset(Counter(cards).items()),
        )
        for table, lines, cards, _ in prospects
        for line in lines
    }


def moments(players, rng, cards):
    """Tables from four games with the odd cards, each with some of the cards that can be played."""
    odd = [Card(Kind.EVENT, "Odd", 2, f"X{i}", effect) for i, effect in enumerate(ODD_EFFECTS)]
    for number in range(4):
        game = deal(number, players, Bots.RANDOM, with_cards(*odd))
        game.play()
        dealt = start(game.table.setup)
        rules = [r for r in dealt.setup.rules if r.kind is not Kind.ASSAULT]
        for command in game.commands[:-1]:
            dealt = resolve(dealt, command).table
            if not isinstance(command, cmd.Keep | cmd.Lay | cmd.Pass):
                yield in_the_open(dealt), rng.sample(rules, cards)


@pytest.mark.parametrize("players", [2, 4, 7])
def test_foresight_agrees_with_the_engine_throughout_a_game(players):
    checked = set()
    for table, rules in moments(players, random.Random(players), 4):
        assert list(damage(table, table.line)) == list(forecast(table).damage)
        tasks = [Task(rule.code, table.holder) for rule in rules]
        if asked := question(table):
            tasks = [asked.task.told(option) for option in asked.options]
        for task in tasks:
            quick = foresight(table.setup.cards[task.code].effect).prospects(table, task)
            assert plain(quick) == plain(played_out(table, task)), task
            checked.add(task.code)
    assert len(checked) > 50


@pytest.mark.parametrize("players", [3, 6])
def test_a_sketch_is_worth_as_much_as_the_tables_that_the_engine_makes(players):
    checked = set()
    for table, rules in moments(players, random.Random(players), 3):
        appraisal = Appraisal(table, table.holder)
        for rule in rules:
            task = Task(rule.code, table.holder)
            sketch = foresight(rule.effect).sketch(table, task)
            if sketch is None or (quick := appraisal.best_ending(sketch[0])) is None:
                continue
            worths = [
                appraisal.value(after, lines)
                + appraisal.extras(after)
                + sum(CARD * count * appraisal.stake(seat) for seat, count in cards)
                for after, lines, cards, _ in played_out(table, task)
            ]
            assert quick == pytest.approx(max(worths)), task
            checked.add(rule.code)
    assert len(checked) > 45


@pytest.fixture
def under_fire():
    """`A B C _`, and 3 damage is about to fall on A's position."""
    deck = with_cards(
        Card(Kind.ASSAULT, "Shell", 1, "SHELL", "special front 1 3"),
        Card(Kind.MANOEUVRE, "On", 1, "ON", "self forward 1"),
        Card(Kind.MANOEUVRE, "Off", 1, "OFF", "self back 1"),
        Card(Kind.MANOEUVRE, "Swap", 1, "SWAP", "self swap other"),
        Card(Kind.EVENT, "Hide", 1, "HIDE", "self unhittable"),
        without=[Kind.ABILITY],
    )
    table = start(new_setup("ABC", hp=[3, 9, 2], rules=deck.rules))
    cards = {rule.code: know(rule) for rule in deck.rules}
    bots = [Survivor(seat, cards, Dice()) for seat in range(3)]
    return resolve(table, cmd.Announce("SHELL")).table, bots


def test_it_lays_the_card_that_takes_it_out_of_harm(under_fire):
    table, bots = under_fire
    assert bots[0].lay(table, ["ON", "HIDE", "OFF"]) == "OFF"


def test_it_puts_the_rival_who_would_die_in_its_place(under_fire):
    table, bots = under_fire
    table = resolve(table, cmd.Reveal("SWAP")).table
    assert bots[0].answer(table, question(table)) == 2


def test_it_spends_an_event_only_when_that_helps(under_fire):
    table, bots = under_fire
    assert bots[0].act(table, ["HIDE"], [cmd.Play(0, "HIDE")]) == cmd.Play(0, "HIDE")
    assert bots[1].act(table, ["HIDE"], [cmd.Play(1, "HIDE")]) is None
