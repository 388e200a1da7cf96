"""The battle report's figures add up, and the desk agrees with a real table."""

import random
from collections import Counter
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.deck.builtin import builtin_deck
from companion.explain.report.battle import battle_report
from companion.explain.report.blame import How, reckoning
from companion.explain.rulings import dispute as desk
from companion.explain.rulings.links import from_address, to_address
from companion.explain.rulings.verdict import verdict
from companion.explain.story.frames import cells
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.decide import resolve
from companion.rules.effects import perform
from companion.rules.effects.choices import question
from companion.rules.effects.vocabulary import PLAYED_KINDS, Kind
from companion.rules.table.line import Direction, comrades
from companion.rules.table.setup import new_setup
from companion.rules.table.state import start
from tests.explain.test_story import EN, Step, report
from tests.games import A, B, C, D, Game, blast, card, random_command

DECK = builtin_deck()
NAMES = ("Ada", "Lev", "Gio", "Mia", "Noor", "Ugo", "Eva", "Ivo", "Zoe", "Rex")
games = st.tuples(st.integers(2, 10), st.booleans(), st.integers(0, 10**6))


def whole_game(players, known_deck, seed):
    """Its steps, with a Bring back now and then when it seemed to be over."""
    setup = new_setup(NAMES[:players], rules=DECK.rules if known_deck else (), seed=seed)
    table, dice, steps = start(setup), random.Random(seed), []
    while not table.winners or dice.random() < 0.4:
        command = cmd.Revive(table.hp.index(0)) if table.winners else random_command(table, dice)
        outcome = resolve(table, command)
        steps.append(Step(command, tuple(outcome.events), table))
        table = outcome.table
    return start(setup), steps, table


@given(games)
def test_every_hp_lost_and_every_death_is_accounted_for_once(game):
    first, steps, last = whole_game(*game)
    lost, dead = Counter(), set()
    for step in steps:
        table = step.before
        for event in step.events:
            after = event.apply(table)
            if not isinstance(event, ev.Left):
                lost += Counter(dict(enumerate(table.hp))) - Counter(dict(enumerate(after.hp)))
            dead |= set(event.seats) if isinstance(event, ev.Died) else set()
            dead -= {event.seat} if isinstance(event, ev.Revived) else set()
            table = after
    shoves, _ = reckoning(last, steps)
    assert sum((Counter({s.victim: s.damage}) for s in shoves), Counter()) == lost
    assert sorted(s.victim for s in shoves if s.fatal) == sorted(dead)

    found = battle_report(first, steps, DECK, EN)
    rows = (*found.fighters, *found.tolls)
    assert sum(row.figures[-2] for row in rows) == found.total.figures[0] == lost.total()
    assert sum(row.figures[-1] for row in rows) == found.total.figures[1] == len(dead)
    corrected = sum(s.fatal for s in shoves if s.how is How.CORRECTION)
    assert sum(deed.fatal for deed in found.deeds) == len(dead) - corrected
    skulls = {f.name: f.hp[f.skull :] for f in found.fighters if f.skull is not None}
    assert set(skulls) == {last.names[seat] for seat in dead}
    assert all(set(rest) == {0} for rest in skulls.values())


@given(st.integers(2, 10), st.integers(0, 10**6))
def test_what_a_known_card_takes_is_its_players(players, seed):
    """The engine itself is watched, to learn whose card is being carried out."""
    run, dealt = perform.run, Counter()

    def watched(outcome, task):
        before, begun = outcome.table, len(outcome.events)
        waiting = run(outcome, task)
        for event in outcome.events[begun:]:
            if isinstance(event, ev.HpChanged) and event.delta < 0:
                dealt[task.actor, event.seat] += before.hp[event.seat] - event.hp
            before = event.apply(before)
        return waiting

    harmful = [rule.code for rule in DECK.rules if rule.effect.damaging and rule.code[0] == "E"]
    table = start(new_setup(NAMES[:players], rules=DECK.rules, hp=[4] * players))
    dice, steps = random.Random(seed), []
    with patch.object(perform, "run", watched):
        while not table.winners:
            command = random_command(table, dice)
            if isinstance(command, cmd.Enter) and len(table.tasks) < 5:
                command = cmd.Play(dice.choice(comrades(table.line)), dice.choice(harmful))
            elif isinstance(command, cmd.Enter):
                continue
            outcome = resolve(table, command)
            steps.append(Step(command, tuple(outcome.events), table))
            table = outcome.table
    hurts = (s for s in reckoning(table, steps)[0] if s.how is How.HURT)
    assert sum((Counter({(s.culprit, s.victim): s.damage}) for s in hurts), Counter()) == +dealt


def figures(found):
    return {
        row.name: row.figures[-2:] for row in (*found.fighters, *found.tolls) if row.figures[-2]
    }


def test_ada_kills_both_rivals_with_cards():
    game = Game("B A C _")
    game.deck = DECK
    game.table = start(new_setup(NAMES[:3], order=[1, 0, 2], hp=[9, 2, 3], rules=DECK.rules))
    bayonet = [cmd.SetInitiative(0), cmd.Reveal("M20"), cmd.Choose(1)]
    found = report(game, *bayonet, cmd.Play(0, "E12"), cmd.Play(0, "E11"))
    assert figures(found) == {"Ada": (5, 2)}


@pytest.mark.parametrize(
    ("commands", "expected"),
    [
        ([blast(1, 9, 0), cmd.Impact()], {"Assaults, with nobody's help": (3, 1)}),
        ([blast(4, 9, 0), cmd.Move(A, Direction.BACK, 1), cmd.Impact()], {"A": (1, 1)}),
        (
            [blast(4, 2, 0), cmd.Move(C, Direction.BACK, 1), cmd.Impact()],
            {"Self-inflicted": (1, 1)},
        ),
        (
            [blast(4, 2, 0), card(cmd.Move(A, Direction.BACK, 1), "correction"), cmd.Impact()],
            {"Assaults, with nobody's help": (1, 1)},
        ),
        ([cmd.ChangeHp(B, -2), cmd.Kill((A,))], {"Corrections": (5, 1)}),
        ([card(cmd.Hurt((B, C), 2), "event")], {"Cards with no player named": (3, 1)}),
        ([card(cmd.Hurt((B, C), 2), "event", B)], {"B": (1, 1), "Self-inflicted": (2, 0)}),
        ([cmd.Leave(A)], {}),
        # A's card waits for its victim, until only one is left.
        ([cmd.Play(A, "E1"), cmd.Kill((C, D))], {"A": (2, 0), "Corrections": (2, 2)}),
        ([cmd.Play(A, "E1"), cmd.Play(B, "E2")], {"A": (2, 0), "B": (3, 2)}),
    ],
)
def test_whose_damage_it_is(commands, expected):
    hp = {"A": 3, "C": 1, "D": 1}
    game = Game("A B C _ D", hp=hp, E1="other damage 2", E2="others damage 1")
    assert figures(report(game, *commands)) == expected


def test_only_a_death_that_stands_has_a_skull():
    commands = [cmd.Kill((B,)), cmd.Impact(), cmd.Impact(), cmd.Revive(B), cmd.Impact()]
    assert {f.skull for f in report(Game("A B C _"), *commands).fighters} == {None}
    fallen = report(Game("A B C _"), *commands, cmd.Kill((B,))).fighters[-1]
    assert (fallen.hp, fallen.skull) == ((10, 0, 0, 1, 0), 4)


@settings(max_examples=30)
@given(games, st.integers(0, 10**6), st.integers(1, 50))
def test_correcting_the_round_number_adds_no_round(game, where, number):
    first, steps, _ = whole_game(*game)
    steps = steps[: where % len(steps) + 1]
    expected = battle_report(first, steps, DECK, EN)
    for index in (len(steps), where // 7 % len(steps)):
        table = ev.evolve(first, [event for step in steps[:index] for event in step.events])
        mended = []
        for step in (None, *steps[index:]):
            command = step.command if step else cmd.SetRound(number)
            events = step.events if step else tuple(resolve(table, command).events)
            mended.append(Step(command, events, table))
            table = ev.evolve(table, events)
        found = battle_report(first, steps[:index] + mended, DECK, EN)
        assert found.summary.split(" · ")[1] == expected.summary.split(" · ")[1]
        assert [(f.name, f.hp, f.skull) for f in found.fighters] == [
            (f.name, f.hp, f.skull) for f in expected.fighters
        ]


def test_a_corrected_number_names_its_whole_round():
    commands = [cmd.Impact(), card(cmd.Kill((B,)), "event", A), cmd.SetRound(7), cmd.Impact()]
    found = report(Game("A B C _"), *commands)
    assert (found.columns, found.deeds[0].round) == (("•", "1", "7"), 7)
    assert found.fighters[-1].fate == "fell in round 7"


def assert_agree(dispute, table, played, seat, dice):
    """Ask the desk about a card, play it on the table with the same choices, and compare."""
    commands = [cmd.Play(seat, played.code)]
    if played.kind is Kind.ASSAULT:
        commands = [cmd.Announce(played.code), cmd.Impact()]
        table = table.without_assault()
    elif played.kind is Kind.EQUIPMENT:
        held = [gear.id for gear in table.gear if (gear.seat, gear.code) == (seat, played.code)]
        commands = [*commands[len(held) :], cmd.Use(seat, (*held, table.last_gear_id + 1)[0])]
    for command in commands:
        table = resolve(table, command).table
    picks = []
    while asked := question(table):
        picks.append(dice.choice(asked.options))
        table = resolve(table, cmd.Choose(picks[-1])).table
    dispute = desk.asking(dispute, cmd.Play(seat, played.code))._replace(picks=tuple(picks))
    answer = verdict(from_address(to_address(dispute)), EN)
    if played.kind is Kind.ASSAULT:
        table = table._replace(targets=())
    assert answer.after == cells(table, hp=True)


CARDS = [each for each in DECK.of_kind(*PLAYED_KINDS) if each.kind is not Kind.ABILITY]
HEALING = [each for each in CARDS if "heal" in each.effect]


@given(
    st.integers(2, 10),
    st.integers(2, 10),
    st.sampled_from(CARDS) | st.sampled_from(HEALING),
    st.randoms(use_true_random=True),
)
def test_a_line_built_by_hand_agrees_with_a_new_table(typed, players, played, dice):
    dispute = desk.typed(" ".join([*NAMES[:typed], "_"]))
    for seat in range(typed - 1, players - 1, -1):
        dispute = desk.changed(dispute, desk.remove_comrade(dispute.table, seat))
    for _ in range(typed, players):
        dispute = desk.changed(dispute, desk.add_comrade(dispute.table))
    rules = [rule for rule in DECK.rules if rule.kind is not Kind.ABILITY]
    table = resolve(start(new_setup(NAMES[:players], rules=rules)), cmd.Next()).table
    seat, wound = dice.randrange(players), dice.randint(0, 3)
    dispute = desk.changed(dispute, desk.set_hp(dispute.table, seat, table.hp[seat] - wound))
    assert_agree(dispute, resolve(table, cmd.ChangeHp(seat, -wound)).table, played, seat, dice)


@settings(max_examples=12)
@given(games)
def test_a_line_taken_from_a_game_agrees_with_that_game(game):
    dice = random.Random(game[2])
    for step in whole_game(*game)[1][::9]:
        if step.before.announced and not step.before.tasks and not step.before.winners:
            dispute = desk.taken(step.before, DECK if game[1] else None)
            table = step.before._replace(setup=dispute.table.setup)
            assert_agree(
                dispute, table, dice.choice(CARDS), dice.choice(comrades(table.line)), dice
            )


def test_a_games_own_starting_hp_stay_when_its_line_changes():
    dispute = desk.taken(start(new_setup(NAMES[:8])), None)
    dispute = desk.changed(dispute, desk.add_comrade(dispute.table))
    assert dispute.table.hp == (7,) * 9


def test_extra_hp_are_explained():
    dispute = desk.asking(desk.typed("A B C D E F G H _"), cmd.Play(A, "B06"))
    answer = verdict(dispute, EN)
    assert answer.steps[0].text == "A starts the game with 9 HP instead of 7."
    assert (answer.before[0].badge, answer.after[0].badge) == ("7", "9")
    farmhand = start(new_setup("AB", characters=[5, 0], rules=DECK.rules))
    answer = verdict(desk.asking(desk.taken(farmhand, DECK), cmd.Play(A, "B06")), EN)
    assert answer.steps[0].text == "A starts the game with 12 HP instead of 10."
    assert answer.after[0].badge == "12"


def test_a_removed_comrades_name_is_free():
    dispute = desk.typed("Ada Lev Gio _")
    table = desk.rename(desk.remove_comrade(dispute.table, 1), 0, "lev")
    reopened = from_address(to_address(desk.changed(dispute, desk.add_comrade(table))))
    assert [cell.name for cell in verdict(reopened, EN).before] == ["lev", "Gio", "Ada", "", ""]
