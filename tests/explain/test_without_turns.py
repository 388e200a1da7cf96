"""A board that does not follow turns credits nobody, and the report says why."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.explain.report.battle import battle_report
from companion.explain.report.blame import reckoning
from companion.explain.story.timeline import moment_words, paragraph
from companion.printing.report import report_pdf
from companion.rules import commands as cmd
from companion.rules.table.setup import Options, new_setup
from companion.service.html.report import report_html
from tests.explain.test_story import EN, Step, played, report
from tests.games import A, B, C, Game, blast, card, random_game
from tests.printing.test_rulebook import assert_tidy

ON, OFF, IMPACT = cmd.SetOptions(turns=True), cmd.SetOptions(turns=False), cmd.Impact()
PUSH, BLAST = cmd.MoveTo(A, 2), blast(4, 3, 0)


def quick(line="A B C _", **hp):
    return Game(line, hp=hp, options={"turns": False})


def test_the_report_says_what_was_lost_and_blames_nobody():
    taps = [cmd.ChangeHp(B, -1)] * 2
    mortar = cmd.LayAssault("Mortar", "special rear 1 3")
    found = report(quick(B=2, C=3), mortar, PUSH, IMPACT, cmd.ChangeHp(A, -1), *taps)
    assert [(f.name, f.figures, f.fate) for f in found.fighters] == [
        ("A", (0, 1, 1), "9 HP left"),
        ("B", (0, 2, 2), "fell in round 2"),
        ("C", (3, 0, 3), "fell in round 1"),
    ]
    assert (found.tolls, found.total.figures) == ((), (3, 3, 6))
    assert [deed.text for deed in found.deeds] == ["C fell to “Mortar”.", "B lost their last HP."]
    html = str(report_html(found, EN))
    assert "the board did not follow turns" in html
    assert not any(word in html for word in ("pushed", "Kills", "orrection", "help"))
    assert_tidy(report_pdf(found, "2030-01-02", EN))


@pytest.mark.parametrize(("hp", "lost"), [(5, 1), (2, 1)])
def test_taps_in_a_row_count_by_their_sum(hp, lost):
    taps = [cmd.ChangeHp(B, delta) for delta in (-1, -1, 1)]
    found = report(quick(B=hp), *taps)
    assert (found.total.figures, found.deeds) == ((0, lost, lost), ())
    assert report(quick(B=5), *taps[:2], PUSH, taps[2]).total.figures == (0, 2, 2)


@pytest.mark.parametrize(
    ("commands", "credited"),
    [
        ([ON, BLAST, PUSH, IMPACT], True),
        ([ON, BLAST, PUSH, OFF, ON, IMPACT], True),
        ([ON, BLAST, PUSH, IMPACT, OFF], True),
        ([BLAST, PUSH, ON, IMPACT], False),
        ([ON, BLAST, PUSH, OFF, IMPACT], False),
        ([ON, BLAST, PUSH, OFF, cmd.Guard(C, -1, False), ON, IMPACT], False),
        ([BLAST, PUSH, IMPACT, ON], False),
    ],
)
def test_a_round_is_credited_only_if_all_of_it_followed_turns(commands, credited):
    found = report(quick(), *commands)
    assert (found.credited, not found.credit_note) == (credited, credited)
    assert [deed.text for deed in found.deeds] == ["A pushed C into a blast."] * credited


def test_a_mixed_game_names_its_credited_rounds():
    hurt = card(cmd.ChangeHp(B, -1), "event", A)
    turns = [ON, hurt, IMPACT, IMPACT, OFF]
    found = report(quick(), *turns, cmd.ChangeHp(B, -2), blast(1, 3, 0), IMPACT, ON, hurt)
    assert "only for rounds 1–2 and 4." in found.credit_note
    assert {f.name: f.figures for f in found.fighters}["A"] == (0, 2, 0)
    assert [*found.tolls, found.total] == [
        ("Assaults, in rounds without turns", (3, 0)),
        ("Other losses, in rounds without turns", (2, 0)),
        ("All HP lost, and all deaths", (7, 0)),
    ]


@settings(max_examples=15)
@given(st.integers(2, 10), st.integers(0, 10**6))
def test_whatever_is_entered_nobody_is_credited_and_the_columns_add_up(players, seed):
    setup = new_setup(list("ABCDEFGHIJ"[:players]), options=Options(turns=False))
    game = list(random_game(setup, random.Random(seed)))
    steps = [Step(command, tuple(outcome.events), before) for before, command, outcome in game]
    shoves, records = reckoning(game[-1][2].table, steps)
    assert {shove.culprit for shove in shoves} <= {None}
    assert {record[:3] for record in records} == {(0, 0, 0)}
    found = battle_report(steps[0].before, steps, None, EN)
    columns = zip(*(fighter.figures for fighter in found.fighters), strict=True)
    assert tuple(map(sum, columns)) == found.total.figures


def test_history_speaks_of_no_reveals_and_no_corrections():
    game = quick()
    steps = played(game, BLAST, cmd.ChangeHp(B, -1))
    assert [paragraph(step, None, EN) for step in steps] == [
        ("Target laid: Explosive 3/0 on position 4.", "", False),
        ("B loses 1 HP and has 9.", "", False),
    ]
    assert moment_words(game.table, EN) == "Round 1"
