"""Puzzles, checked by playing each card through to Impact."""

from fractions import Fraction

import pytest

from companion.errors import RefusedError
from companion.rules import commands as cmd
from companion.rules.decide import resolve
from companion.rules.effects.choices import chooser, question
from companion.service.learn.puzzle_view import attempt, puzzle
from companion.service.learn.puzzles import LEVELS, YOU, make
from companion.service.request import REFEREE, NotFoundError, Request
from companion.store.tables import open_store


def can_survive(table, command):
    table = resolve(table, command).table
    if asked := question(table):
        assert chooser(table) == YOU
        return any(can_survive(table, cmd.Choose(option)) for option in asked.options)
    if isinstance(command, cmd.Impact) or table.winners:
        return table.hp[YOU] > 0
    return can_survive(table, cmd.Impact())


@pytest.mark.parametrize("level", LEVELS)
def test_exactly_one_card_saves_you(level):
    for number in range(1, 26):
        table, hand, answer = make(level, number)
        assert not can_survive(table, cmd.Impact())
        plays = {c: cmd.Play(YOU, c) if c in table.setup.events else cmd.Reveal(c) for c in hand}
        assert [code for code in hand if can_survive(table, plays[code])] == [answer]


def test_each_level_is_harder_to_guess_than_the_last():
    easy, medium, hard = ([make(level, n).odds for n in range(1, 9)] for level in LEVELS)
    assert max(easy) < min(medium)
    assert max(medium) < min(hard)


@pytest.mark.parametrize("level", LEVELS)
def test_every_card_is_explained_and_nothing_is_saved(level):
    for number in "1234":
        asked = Request(data={"level": level, "number": number})
        shown = puzzle(REFEREE, asked)
        assert shown == puzzle(REFEREE, asked)
        for tried in shown["hand"]:
            assert tried["card"]["title"] in tried["told"][0]
            assert (YOU in tried["view"]["outlook"]["dying"]) != tried["saves"]
    assert not open_store().list()


@pytest.mark.parametrize("query", [{"level": "x"}, {"number": "0"}, {"number": "²"}])
def test_a_puzzle_that_is_not_there_is_refused(query):
    with pytest.raises(NotFoundError):
        puzzle(REFEREE, Request(data=query))


def blind_chance(query, choices=()):
    """That the card is played to safety, if each of its choices is tapped at random."""
    shown = attempt(REFEREE, Request(data={**query, "choices": ",".join(choices)}))
    asked = shown["view"]["question"]
    if asked is None:
        assert shown["saves"] or shown["verdict"] == "That does not save you."
        return Fraction(shown["saves"])
    assert not (shown["saves"] or shown["verdict"] or shown["told"][1])
    assert not any("verdict" in option for option in asked["options"])
    options = [str(option["option"]) for option in asked["options"]]
    return sum(blind_chance(query, (*choices, option)) for option in options) / len(options)


@pytest.mark.parametrize("level", LEVELS)
def test_the_player_makes_the_choices_so_blind_taps_win_at_the_stated_odds(level):
    for number in "123":
        query = {"level": level, "number": number}
        shown = puzzle(REFEREE, Request(data=query))
        chances = [blind_chance({**query, "card": each["card"]["code"]}) for each in shown["hand"]]
        assert round(len(chances) / sum(chances)) == shown["odds"] >= LEVELS[level].odds[0]


@pytest.mark.parametrize(
    "wrong", [{"card": "A01"}, {"choices": "99"}, {"choices": "x"}, {"choices": "0,0,0,0,0"}]
)
def test_a_card_or_a_choice_that_is_not_offered_is_refused(wrong):
    query = {"level": "hard", "card": make("hard", 1).answer}
    with pytest.raises(RefusedError):
        attempt(REFEREE, Request(data=query | wrong))
