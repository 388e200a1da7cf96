"""The variants at a dealt table, in a playtest and on the command line."""

import json
from dataclasses import replace

import pytest

from companion.cli.main import main
from companion.rules import commands as cmd
from companion.rules.table.setup import Options
from companion.service.dealt import seats
from companion.store.tables import open_store
from tests.service.sitting import Sitting, drafted, placed
from tests.store.playing import added_again


def test_a_dead_person_haunts_in_every_round_until_the_end():
    sitting = Sitting(drafted("peee", options=Options(ghosts=True, short=True)))
    sitting.do(None, cmd.Kill((0,)))
    rounds = []
    while not sitting.table.winners:
        mine = sitting.seat(0)
        assert mine["duty"] == "haunt"
        assert len(mine["legal"]) == len(sitting.table.line)
        assert not any(sitting.call(seats.previews, 0, 0)["previews"])
        rounds.append(sitting.table.round)
        sitting.do(0, sitting.call(seats.hint, 0, 0)["hint"]["command"])
    assert rounds == list(range(2, sitting.table.round + 1))
    assert 0 not in sitting.table.winners
    store = open_store()
    assert store.load(added_again(store, store.export(sitting.id))).table == sitting.table


@pytest.mark.parametrize("players", ["5", "10"])
def test_a_playtest_has_no_idle_round_and_no_death_in_round_one(players, capsys):
    options = ["--games", "8", "--jobs", "1", "--json", "--variant", "Short, ghosts"]
    assert main(["playtest", "--players", players, *options]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["variants"] == ["ghosts", "short"]
    assert report["idle_rounds"] == report["round_one_death_rate"] == 0


def test_a_new_table_takes_variants(capsys):
    assert main(["table", "new", "Ada", "Lev", "--variant", "short,ghosts"]) == 0
    assert main(["table", "show", capsys.readouterr().out.strip(), "--json"]) == 0
    shown = json.loads(capsys.readouterr().out)
    assert (shown["variants"], shown["hp"]) == (["ghosts", "short"], {"Ada": 5, "Lev": 5})


def test_a_lone_ghost_skips_to_the_end_and_keeps_the_seat():
    sitting = Sitting(drafted("peee", options=Options(ghosts=True, short=True)))
    sitting.do(None, cmd.Kill((0,))).pace(0, skip=True)
    assert sitting.seat(0)["duty"] == "haunt"
    sitting.pace(0, skip=True, to_end=True)
    assert sitting.table.winners
    assert sitting.deal["players"][0] == "person"


def test_nobody_haunts_for_a_ghost_in_company():
    sitting = Sitting(drafted("ppeee", options=Options(ghosts=True, short=True)))
    sitting.do(None, cmd.Kill((0, 1))).pace(0, skip=True, to_end=True)
    assert sitting.seat(1)["duty"] == "haunt"


def test_ghosts_see_no_pick_until_all_have_picked():
    sitting = Sitting(drafted("ppeee", options=Options(ghosts=True)))
    sitting.do(None, cmd.Kill((0, 1)))
    shown = []
    for position in (2, 3):
        sitting.do(0, cmd.Haunt(0, position))
        seen = sitting.seat(1)
        for part in ("revision", "head"):
            del seen["view"][part]
        shown.append([seen, sitting.call(seats.hint, 1, 1)["hint"]])
        sitting.do(None, {"type": "undo"})
    assert shown[0] == shown[1]
    sitting.do(0, cmd.Haunt(0, 2)).pace(0, stop=True)
    sitting.pace(None, stop=True)
    assert sitting.do(1, cmd.Haunt(1, 3)).seat(1)["view"]["ghosts"]["picks"] == {0: 2, 1: 3}


def test_the_advice_on_a_card_includes_the_ghosts_toll():
    options = Options(ghosts=True)
    hands = {"Ada": "M17 M17", "Lev": "M17 M17", "Gio": "M17 M17"}
    plain = Sitting(placed("ppp", "Ada Lev Gio _", hands, assaults=("A01", "A12"))).saved
    table = open_store().create(replace(plain.table.setup, options=options), plain.deck)
    sitting = Sitting(table).run().do(None, cmd.Kill((2,)))
    while sitting.deal["duty"] != "haunt":
        seat = sitting.deal["waiting"][0]
        mine = sitting.seat(seat)["legal"]
        sitting.do(seat, mine[-1] if mine[-1]["type"] == "pass" else mine[0])
    sitting.do(None, cmd.Place(0, 1)).do(2, cmd.Haunt(2, 1))
    laying = sitting.seat(0)["legal"].index({"type": "lay", "seat": 0, "code": "M17"})
    foreseen = sitting.call(seats.previews, 0, 0)["previews"][laying]
    assert (foreseen["damage_before"], foreseen["damage_after"]) == (2, 2)
    assert foreseen["summary"] == "You would still take 2 damage."
