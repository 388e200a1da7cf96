"""What previews, the hint and the review after a game say about a move."""

import re

import pytest

from companion.errors import RefusedError
from companion.rules import commands as cmd
from companion.rules.table.setup import Player
from companion.service.dealt import seats
from tests.service.sitting import Sitting, placed

SNIPER, WINTER = "A01", "A21"  # 3 damage from the front, and 1 damage to everyone.
STRONGER, LETTER, PUNISHMENT = "E10", "E11", "E12"


def last_chance(line, event, assault=SNIPER, **hp):
    """Ada holds one event, her rivals hold nothing, and Impact is next."""
    letters = "p" + "e" * (len(line.split()) - 2)
    names = ["Ada", "Lev", "Gio"][: len(letters)]
    table = placed(
        letters,
        line,
        {"Ada": f"Q09 {event}"},
        seats=names,
        characters=[0, 7, 5][: len(names)],
        hp=hp,
        assaults=(assault,),
        initiative="Ada",
    )
    return Sitting(table).run().do(0, cmd.Lay(0, "Q09"))


def preview(table):
    found = table.call(seats.previews, 0, 0)["previews"][0]
    return found["summary"], found["tone"]


def why(table):
    found = table.call(seats.hint, 0, 0)["hint"]
    return found["label"], found["why"]


def review(table, seat=0):
    """The finished review, and how many requests it took."""
    answers = [table.call(seats.review, seat, seat)]
    while not answers[-1]["done"]:
        answers.append(table.call(seats.review, seat, seat))
    return answers[-1], len(answers)


def test_a_move_that_wins_at_impact_says_so_although_it_costs_hp():
    table = last_chance("Lev Ada _", STRONGER, "A08", Lev=3)  # 2 in front, and 1 beside it.
    assert table.call(seats.previews, 0, 0)["previews"][0]["damage_after"] == 2
    assert preview(table) == ("As things stand, you would win the game at Impact.", "better")
    label, reason = why(table)
    assert label == "Play Quota Exceeded now"
    assert reason.startswith("It should win you the game in this round.")
    assert "instead of" not in reason


@pytest.mark.parametrize(
    ("line", "event", "assault", "hp", "text", "tone"),
    [
        ("Lev Ada _", PUNISHMENT, SNIPER, {"Lev": 1}, "You would win.", "better"),
        (
            "Ada Lev _",
            PUNISHMENT,
            WINTER,
            {"Ada": 1, "Lev": 2},
            "As things stand, Impact would end the game in a draw.",
            "same",
        ),
        (
            "Lev Ada Gio _",
            STRONGER,
            "A08",
            {"Lev": 3},
            "Lev would die. You would take 2 damage, instead of 1.",
            "same",
        ),
        (
            "Lev Ada Gio _",
            STRONGER,
            SNIPER,
            {},
            "As things stand, Impact would not hurt you. It would hurt Lev.",
            "same",
        ),
        (
            "Ada Lev Gio _",
            "E01",
            SNIPER,
            {"Ada": 3},
            "You would survive Impact with 1 HP, instead of dying.",
            "better",
        ),
        (
            "Ada Lev Gio _",
            "E07",
            SNIPER,
            {"Ada": 5},
            "You would gain 2 HP. You would still take 3 damage.",
            "better",
        ),
        (
            "Lev Ada Gio _",
            "E13",
            SNIPER,
            {"Lev": 3},
            "As things stand, Impact would not hurt you. It would save Lev from dying.",
            "same",
        ),
    ],
)
def test_a_summary_leads_with_what_matters_most(line, event, assault, hp, text, tone):
    assert preview(last_chance(line, event, assault, **hp)) == (text, tone)


@pytest.mark.parametrize(
    ("line", "event", "hp", "label", "start"),
    [
        ("Lev Ada _", PUNISHMENT, {"Lev": 1}, "Play Collective", "It wins the game."),
        ("Ada Lev Gio _", "E01", {"Ada": 3}, "Play Duck!", "It helps you to survive this round."),
        ("Ada Lev Gio _", "E09", {}, "Play Declared Dead", "It keeps you safer. Expect to end"),
        ("Lev Ada Gio _", "E09", {}, "Pass", "It saves Declared Dead for a round when"),
        ("_ Lev Ada Gio", LETTER, {"Lev": 6, "Ada": 8}, "Play Anon", "It hurts the leader."),
        (
            "Lev Ada Gio _",
            STRONGER,
            {"Lev": 4, "Ada": 3, "Gio": 3},
            "Play Quota",
            "It can kill Lev",
        ),
    ],
)
def test_the_hint_gives_the_reason_that_decided_the_search(line, event, hp, label, start):
    said = why(last_chance(line, event, **hp))
    assert said[0].startswith(label) and said[1].startswith(start)


def finished_by_a_bot(table):
    table.do(None, cmd.SetPlayer(0, Player.EASY))
    assert table.table.winners
    return table


def test_the_review_shows_a_missed_win_with_the_line_as_it_stood():
    table = last_chance("Lev Ada _", STRONGER, "A08", Lev=3, Ada=3).do(0, cmd.Pass(0))
    with pytest.raises(RefusedError, match="once it is over"):
        review(table)
    found, requests = review(finished_by_a_bot(table))
    assert requests == found["total"] + 1 == 3  # The bot's moves in her seat are not hers.
    (mistake,) = found["mistakes"]
    assert (mistake["round"], mistake["played"]) == (1, "Pass")
    assert mistake["better"] == "Play Quota Exceeded now"
    assert mistake["why"].startswith("It should win you the game")
    assert "from about 100% to" in mistake["cost"]
    assert [tuple(place.values()) for place in mistake["line"]] == [
        ("Lev", 3, 2, False),
        ("Ada", 3, 1, True),
        (None, 0, 0, False),
    ]
    assert review(table) == (found, 1)


def test_the_review_finds_nothing_in_a_game_that_was_played_well():
    table = last_chance("Lev Ada _", STRONGER, "A08", Lev=3).do(0, cmd.Play(0, STRONGER))
    found, _ = review(table)
    assert table.table.winners == (0,) and found["total"] == 2 and found["mistakes"] == []


def test_the_review_keeps_the_two_costliest_rounds_in_order():
    hands = {"Ada": "M01 M01 M01 M01 E09"}
    table = placed("pe", "Ada Lev _", hands, hp={"Ada": 8}, assaults=(SNIPER, SNIPER))
    table = Sitting(table).run()
    while not table.table.winners:
        shown = table.seat(0)["legal"]
        table.do(0, shown[-1] if shown[-1]["type"] == "pass" else shown[0])
    mistakes = review(table)[0]["mistakes"]
    costs = [[int(n) for n in re.findall(r"(\d+)%", each["cost"])] for each in mistakes]
    assert len({each["round"] for each in mistakes}) == 2 == len(mistakes)
    assert costs[0][0] - costs[0][1] >= costs[1][0] - costs[1][1] >= 3


def test_a_hint_that_leaves_you_in_danger_says_when_the_rest_of_the_round_can_mend_that():
    hands = {"Ada": "Q09 E01"}  # Duck! is still to be played after the card that she lays.
    table = Sitting(
        placed("pe", "Ada Lev _", hands, seats=["Ada", "Lev"], hp={"Ada": 3}, assaults=(SNIPER,))
    ).run()
    reason = why(table)[1]
    assert not reason.startswith("Whatever you do")
    assert reason.endswith("you. The cards still to be played in this round can improve on that.")
