"""What the bots say, and when."""

from dataclasses import replace

import pytest

from companion.bots.moves import next_step
from companion.deck.builtin import builtin_deck
from companion.explain.banter import remarks
from companion.explain.banter.lines import GENERAL, VOICES, Occasion, lines_of
from companion.locale import languages, translator
from companion.rules import commands as cmd
from companion.rules.dealt.view import events_seen_by, seen_by
from companion.rules.table.setup import Player
from companion.service.views import remarks as shown
from companion.store.tables import open_store
from tests.service.sitting import Sitting, drafted, placed

DECK = builtin_deck()


def said_in(steps):
    said = ()
    for index in range(len(steps)):
        said = remarks.remarks_after(said, steps, index, DECK)
    return said


def played(game):
    """The steps, once the bots have gone as far as they can."""
    while command := next_step(open_store().load(game).table):
        open_store().submit(game, command)
    return open_store().path(open_store().load(game))


@pytest.mark.parametrize("language", languages())
def test_each_character_has_short_lines_of_its_own_for_every_occasion(language):
    assert set(VOICES) == {each.line.title for each in DECK.characters}
    voices, tr = [*VOICES.values(), GENERAL], translator(language)
    lines = [tr(line) for voice in voices for occasion in Occasion for line in voice[occasion]]
    assert len(set(lines)) == len(lines) and max(map(len, lines)) <= 40


def test_a_makers_character_has_the_general_lines_even_with_our_portrait():
    cook = DECK.characters[0]
    orc = replace(cook, line=replace(cook.line, title="Orc"))
    assert lines_of(orc, Occasion.HIT) == GENERAL[Occasion.HIT] != lines_of(cook, Occasion.HIT)


@pytest.mark.parametrize(
    ("line", "card", "hp", "expected"),
    [
        ("Lev Ada Gio _", "M01", {}, {"SHOVED": {"Lev"}, "DODGED": {"Lev"}, "HIT": {"Ada"}}),
        (
            "_ Ada Lev Gio",
            "M02",
            {"Lev": 1},
            {"SHOVED": {"Lev"}, "DODGED": {"Ada"}, "DYING": {"Lev"}, "KILLED": {"Ada"}},
        ),
    ],
)
def test_the_occasions_of_a_round(line, card, hp, expected):
    """Ada changes places with Lev, and the Sniper shoots whoever is then in front."""
    game = placed("eee", line, {"Ada": card}, assaults=["A01"], hp=hp, initiative="Ada")
    steps = [step for step in played(game) if step.before.round == 1]
    found = {}
    for count, step in enumerate(steps, 1):
        for occasion, seats in remarks.occasions(steps[:count], step.after).items():
            for seat in seats:
                found.setdefault(occasion.name, set()).add(step.after.names[seat])
    assert found == expected


def test_remarks_are_few_never_repeated_and_follow_from_public_facts():
    for seed in range(2):
        steps = played(drafted("eeeee", seed))
        said, last = said_in(steps), steps[-1].after
        assert 2 <= len({remark.line for remark in said}) == len(said) <= last.round + 2
        assert (said[-1].occasion, (said[-1].seat,)) == (Occasion.WINNING, last.winners)
        public = [
            replace(s, before=seen_by(s.before, None), events=events_seen_by(s.events, None))
            for s in steps
        ]
        assert said_in(public) == said


def test_a_bot_that_has_said_all_its_lines_keeps_quiet():
    steps = played(drafted("eee", 1))
    said = said_in(steps)
    earlier = tuple(
        said[-1]._replace(line=line)
        for voice in VOICES.values()
        for line in voice[Occasion.WINNING]
    )
    added = remarks.remarks_after(earlier, steps, said[-1].step, DECK)[len(earlier) :]
    assert Occasion.WINNING not in [remark.occasion for remark in added]


def test_a_view_has_the_remark_for_a_few_steps_and_the_same_one_after_a_restart():
    table = Sitting(drafted("eee", 1), "it")
    seen = []
    while command := next_step(table.table):
        open_store().submit(table.id, command)
        seen.append(table.deal.get("remark"))
    said = said_in(open_store().path(table.saved))
    for remark in said:
        assert seen[remark.step] == {"seat": remark.seat, "text": table.tr(remark.line)}
    assert seen.count(None) > len(seen) / 2
    shown._SAID.clear()
    assert shown.remark_view(table.saved, open_store().path(table.saved), table.tr) == seen[-1]


def test_people_and_corrections_cause_no_remark():
    steps = played(drafted("eee", 1))
    people = [replace(s, before=s.before.with_deal(players=(Player.PERSON,) * 3)) for s in steps]
    assert said_in(steps) and not said_in(people)
    assert "remark" not in Sitting(drafted("pe")).do(None, cmd.Kill((0,))).deal
