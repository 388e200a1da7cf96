"""Properties of random whole games, with interruptions and corrections."""

import json
import random
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.deck.builtin import builtin_deck
from companion.explain.report.battle import battle_report
from companion.explain.rulings import links
from companion.explain.rulings.dispute import taken
from companion.explain.rulings.verdict import verdict
from companion.explain.story.frames import frames
from companion.explain.story.narrate import narrate, summary
from companion.locale import translator
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.formats import codec
from companion.rules.formats.invariants import check
from companion.rules.play.impact import forecast
from companion.rules.table.line import comrades
from companion.rules.table.setup import Options, check_setup, new_setup
from companion.rules.table.state import rematch, start
from companion.rules.variants.ghosts import toll
from companion.service.views.story import moves_view
from companion.service.views.table import table_view
from companion.store.model import Redo, Step, Undo
from companion.store.tables import Store
from tests.games import random_game
from tests.words import WORDY

DECK = builtin_deck()
DECKS = {deck.rules: deck for deck in (DECK, WORDY)}


def set_up(players, seed, deck, ghosts=False, short=False, turns=True):
    characters = random.Random(seed).sample(range(10), players)
    rules = deck.rules if deck else ()
    names, options = "ABCDEFGHIJ"[:players], Options(ghosts=ghosts, short=short, turns=turns)
    return new_setup(names, characters=characters, options=options, rules=rules, seed=seed)


setups = st.builds(
    set_up,
    st.integers(2, 10),
    st.integers(0, 10**6),
    st.sampled_from([None, DECK, WORDY]),
    st.booleans(),
    st.booleans(),
    st.booleans(),
)


def through_json(data):
    return json.loads(json.dumps(data))


@given(setups)
def test_every_moment_is_sound_can_be_told_and_can_be_stored(setup):
    assert codec.load_setup(through_json(codec.dump_setup(setup))) == setup
    for before, command, outcome in random_game(setup, random.Random(setup.seed)):
        table = outcome.table
        check(table)
        assert table.line.count(None) == 1
        assert sorted(comrades(table.line)) == [seat for seat, hp in enumerate(table.hp) if hp]
        assert summary(narrate(before, outcome.events, DECKS.get(setup.rules), translator("it")))
        assert codec.load_command(through_json(codec.dump(command))) == command
        events = [codec.load_event(through_json(codec.dump(event))) for event in outcome.events]
        assert ev.evolve(before, events) == table
        assert codec.load_table(through_json(codec.dump_table(table)), setup) == table


@given(setups)
def test_the_forecast_equals_the_real_impact(setup):
    for before, command, outcome in random_game(setup, random.Random(setup.seed)):
        if command == cmd.Impact() and not before.answering:  # Else an event comes first.
            damage = dict(forecast(before).damage)
            foreseen = [max(hp - damage.get(seat, 0), 0) for seat, hp in enumerate(before.hp)]
            for last, event in pairwise(outcome.events):  # An Assault may go on to heal a survivor.
                if isinstance(event, ev.HpChanged):
                    haunted = isinstance(last, ev.Spooked) and toll(foreseen[event.seat])
                    assert event.hp >= foreseen[event.seat] - haunted > 0
                    foreseen[event.seat] = event.hp
            assert list(outcome.table.hp) == foreseen


@settings(max_examples=15)
@given(setups)
def test_any_game_has_a_report_a_rematch_and_a_place_on_the_desk(setup):
    deck, tr, steps = DECKS.get(setup.rules), translator("en"), []
    for before, command, outcome in random_game(setup, random.Random(setup.seed)):
        steps.append(Step(0, 0, command, tuple(outcome.events), before, None))
        assert frames(before, outcome.events, deck, tr) or outcome.table.tasks
        if len(steps) % 10 == 0:
            dispute = taken(before, deck)
            reopened = links.from_address(links.to_address(dispute))
            assert verdict(reopened, tr).steps == verdict(dispute, tr).steps
    last = steps[-1].after
    report = battle_report(start(setup), steps, deck, tr)
    assert sorted(fighter.name for fighter in report.fighters) == sorted(last.names)
    if len(last.seats) - len(last.leavers) > 1:
        check_setup(rematch(last, 1))


def test_random_games_reach_every_built_in_card_and_stay_sound():
    idle = {rule.code for rule in DECK.rules if not rule.effect.extra_hp}
    for seed in range(150):
        for before, _, outcome in random_game(
            set_up(2 + seed % 9, seed, DECK), random.Random(seed)
        ):
            check(outcome.table)
            if any(isinstance(event, ev.Fizzled) for event in outcome.events):
                continue
            for event in outcome.events:
                if isinstance(event, ev.Used) and (rule := before.rule_of(event.source)):
                    idle.discard(rule.code)
                elif isinstance(event, ev.Announced | ev.Played) or (
                    isinstance(event, ev.Revealed) and (event.code or "").startswith("M")
                ):
                    idle.discard(event.code)
    assert idle == set()


@settings(max_examples=6)
@given(setups)
def test_a_saved_game_reloads_shows_undoes_to_the_start_and_redoes(tmp_path_factory, setup):
    path = tmp_path_factory.mktemp("game") / "tables.db"
    store = Store(path)
    table_id = store.create(setup, DECKS.get(setup.rules))
    tables = [start(setup)]
    for _, command, outcome in random_game(setup, random.Random(setup.seed)):
        saved = store.submit(table_id, command)
        assert through_json(table_view(saved, translator("en")))["line"] == list(outcome.table.line)
        seat = outcome.table.holder
        previews = moves_view(saved, seat, translator("en"))["previews"]
        assert len(previews) == (0 if outcome.table.winners else len(outcome.table.line))
        tables.append(outcome.table)
    store = Store(path)
    assert store.load(table_id).table == tables[-1]
    for table in reversed(tables[:-1]):
        assert store.submit(table_id, Undo()).table == table
    for table in tables[1:]:
        assert store.submit(table_id, Redo()).table == table


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([], "unknown type"),
        ({"type": "correction"}, "unknown type"),
        ({"type": "change_hp", "seat": 0}, "lacks the field delta"),
        ({"type": "change_hp", "seat": True, "delta": 1}, "change_hp.seat should be: int"),
        ({"type": "next", "twice": 1}, "unknown field: twice"),
        ({"type": "set_phase", "phase": []}, "assault | reveal"),
    ],
)
def test_commands_are_read_strictly(data, cause):
    with pytest.raises(codec.FormatError, match=cause):
        codec.load_command(data)
