"""What a dealt table does by itself, and when. The clock is the test's."""

import pytest

from companion.errors import RefusedError
from companion.rules import commands as cmd
from companion.rules.table.setup import Player
from companion.service.dealt import pace
from companion.service.play import tables
from companion.service.setup import form
from companion.store.tables import open_store
from tests.service.sitting import Sitting, drafted, placed

# M17 moves nobody, E01 is an event, and A12 hits the last two positions.
QUIET = "M17 M17"
# Their abilities add HP, and answer a push.
CHARACTERS = (5, 7)


def game(letters="pe", ada=QUIET, lev="M17", diagram="Ada Lev _", **others):
    others |= {"characters": CHARACTERS, "assaults": ("A12",)}
    hands = {"Ada": ada, "Lev": lev}
    return Sitting(placed(letters, diagram, hands, seats=["Ada", "Lev"], **others))


def shown(sitting):
    return [entry["kind"] for entry in sitting.deal["log"]]


def laid(sitting):
    sitting.pace()
    return sitting.run(3).do(0, cmd.Lay(0, "M17"))


def test_with_no_screen_everything_runs_at_once_to_a_persons_decision():
    table = game(ada="M17").run()
    assert (table.deal["duty"], table.deal["waiting"], table.wait) == ("lay", [0], None)
    table.do(0, cmd.Lay(0, "M17"))
    assert shown(table) == ["assault", "reveal", "reveal", "impact", "assault"]
    assert Sitting(drafted("ee", hp=[2, 2])).run().table.winners


@pytest.mark.parametrize(("speed", "pause"), [("slow", 3.2), ("normal", 1.8), ("fast", 0.8)])
def test_a_screen_gets_visible_steps_one_at_a_time(speed, pause):
    table = laid(game(ada="M17"))
    assert table.pace(speed=speed)["speed"] == speed
    assert shown(table) == ["assault"]
    assert shown(table.run(table.wait)) == ["assault", "reveal"]
    assert table.wait == pytest.approx(pause)
    assert shown(table.run(table.wait)) == ["assault", "reveal", "reveal"]
    assert shown(table.run(table.wait))[-1] == "impact"
    assert table.seat(0)["view"]["story"] == table.deal["log"][-1]["story"]
    assert len(table.seat(0)["hand"]) == 5 and table.wait == pytest.approx(max(1.5 * pause, 2.2))


def test_skipping_ends_at_the_next_decision():
    table = laid(game(ada="M17"))
    table.pace(0, skip=True)
    assert (table.table.round, table.deal["waiting"]) == (2, [0])
    table.do(0, table.seat(0)["legal"][0])
    assert shown(table)[-1] == "assault"


def test_skipping_stops_before_a_persons_death():
    table = laid(game(ada="M17", diagram="_ Lev Ada", hp={"Ada": 1}))
    table.pace(0, skip=True)
    assert table.table.hp[0] == 1 and not table.table.to_reveal
    assert shown(table.run(table.wait))[-1] == "impact" and table.table.hp[0] == 0


def test_the_dead_may_skip_to_the_end_once_no_person_is_left():
    table = Sitting(drafted("ppee", hp=[2] * 4))
    table.pace()
    table.do(None, cmd.Kill((0,)))
    assert not table.seat(0)["can"]["skip"]
    with pytest.raises(RefusedError, match="the referee sets the pace"):
        table.pace(0, skip=True)
    table.do(None, cmd.Kill((1,))).pace(0, skip=True)
    assert table.table.winners


def test_the_game_runs_on_when_its_screens_have_gone():
    table = Sitting(drafted("ee", hp=[6, 6]))
    table.pace(speed="slow")
    assert not table.run(pace.SILENCE - 1).table.winners
    assert table.run(6).table.winners


def test_a_new_table_and_its_rematch_wait_for_the_screen_that_made_them():
    table = Sitting("")
    bots = {"seats": [{"player": "easy"}] * 2, "paced": True}
    table.id = table.call(form.create, data=bots)["id"]
    assert table.run().table.round == 1 and table.wait
    table.id = table.call(tables.rematch)["id"]
    assert table.run().table.round == 1 and table.wait


@pytest.mark.parametrize("going_on", [cmd.Play(0, "E01"), None])
def test_a_person_stops_the_game_for_an_event_and_alone_may_take_for_ever(going_on):
    table = laid(game(ada="M17 E01"))
    table.run(table.wait)
    assert table.pace(0, stop=True)["text"] == "Ada has stopped the game."
    assert shown(table.run(3600)) == ["assault", "reveal"] and table.wait is None
    table.do(0, going_on) if going_on else table.pace(0, stop=False)
    assert table.seat(0)["notes"]["pace"]["stopped"] == []
    assert shown(table.run(5)).count("reveal") == 2


def test_a_phone_that_sleeps_while_it_holds_the_game_lets_the_others_go_on():
    table = laid(game("pp")).do(1, cmd.Lay(1, "M17"))
    table.pace(0, stop=True)
    for awake in [0, 0, 0, 1]:
        table.run(15).pace(awake)
        assert shown(table) == ["assault"]
    assert "reveal" in shown(table.run(6))


def test_the_referee_pauses_and_lifts_every_stop():
    table = laid(game())
    table.pace(0, stop=True)
    assert table.pace(stop=True)["paused"]
    table.pace(0, stop=False)
    assert shown(table.run(10)) == ["assault"]
    table.pace(0, stop=True)
    lifted = table.pace(stop=False)
    assert (lifted["stopped"], lifted["paused"], lifted["text"]) == ([], False, "")
    assert shown(table) == ["assault", "reveal"]


@pytest.mark.parametrize(
    ("ada", "gear", "diagram", "asked"),
    [
        (QUIET, "", "Lev _ Ada", False),
        ("M17 E01", "", "Ada _ Lev", True),
        (QUIET, "Q03", "Ada _ Lev", False),
        (QUIET, "Q03", "Lev _ Ada", True),
        (QUIET, "Q02", "Lev _ Ada", True),
    ],
)
def test_the_last_chance_waits_only_for_a_real_decision(ada, gear, diagram, asked):
    table = game(ada=ada, diagram=diagram, gear={"Ada": gear.split()}).run()
    table.do(0, cmd.Lay(0, "M17"))
    assert table.seat(0)["duty"] == ("last_chance" if asked else "lay")


def at_the_last_chance(ada=QUIET, lev=QUIET):
    table = laid(game("pp", ada, lev)).do(1, cmd.Lay(1, "M17"))
    while table.deal["duty"] is None:
        table.run(table.wait)
    table.pace()
    return table


def countdown(table):
    return table.seat(1)["notes"]["pace"]["countdown"]


def test_in_company_the_countdown_is_the_same_whatever_a_hand_holds():
    watched = []
    for ada in (QUIET, "M17 E01"):
        table, seconds = at_the_last_chance(ada), []
        while table.deal["duty"] == "last_chance":
            seconds.append((countdown(table), {**table.seat(1)["view"], "id": ""}))
            table.run(1)
        watched.append(seconds)
    assert watched[0] == watched[1]
    assert [left for left, _ in watched[0]] == [8, 7, 6, 5, 4, 3, 2, 1]


def test_everybody_shares_one_countdown_until_a_card_is_played():
    table = at_the_last_chance(lev="M17 E03 E03").run(3).do(0, cmd.Pass(0))
    assert (countdown(table), table.deal["waiting"]) == (5, [1])
    table.do(1, cmd.Play(1, "E03"))
    while table.deal["duty"] == "choose":
        table.do(1, table.seat(1)["legal"][0])
    assert countdown(table) == 8


def test_the_countdown_waits_for_the_show_of_a_death():
    hands = {"Ada": "M17 E12", "Lev": QUIET}
    more = {"seats": ["Ada", "Lev", "Gio"], "hp": {"Gio": 1}, "characters": (*CHARACTERS, 0)}
    table = Sitting(placed("ppe", "Gio Ada Lev _", hands, **more, assaults=("A12",)))
    laid(table).do(1, cmd.Lay(1, "M17")).pace(skip=True)
    table.do(0, cmd.Play(0, "E12"))
    assert table.table.hp[2] == 0
    assert countdown(table.run(2.2)) == 8


@pytest.mark.parametrize("seat", [0, 1, None])
def test_a_held_countdown_waits_and_then_starts_afresh(seat):
    table = at_the_last_chance().run(7)
    assert table.pace(seat, stop=True)["countdown"] is None
    for _ in range(10):
        table.run(10).pace(seat)
    assert (table.deal["duty"], table.deal["waiting"]) == ("last_chance", [0])
    table.pace(seat, stop=False)
    assert countdown(table) == 8


def test_a_skip_stops_at_a_countdown_and_another_ends_it():
    table = laid(game("pp", QUIET, QUIET)).do(1, cmd.Lay(1, "M17"))
    table.pace(speed="fast", skip=True)
    assert countdown(table) == 5
    table.pace(skip=True)
    assert (table.table.round, table.deal["duty"]) == (2, "lay")


def test_with_no_screen_to_show_a_countdown_nobody_in_company_is_passed_for():
    table = game("pp", QUIET, QUIET).run().do(0, cmd.Lay(0, "M17")).do(1, cmd.Lay(1, "M17"))
    assert table.run(3600).seat(0)["legal"] == [{"type": "pass", "seat": 0}]


def test_undo_gives_back_a_last_chance_that_ran_out():
    table = at_the_last_chance().run(9).do(None, {"type": "undo"})
    assert (table.run(15).deal["waiting"], countdown(table)) == ([1], None)


@pytest.mark.parametrize("seat", [0, None])
def test_a_restart_keeps_a_stop(seat):
    table = laid(game(ada="M17 E01"))
    stopped = table.pace(seat, stop=True)
    pace._PACES.clear()
    assert table.seat(0)["notes"]["pace"] == stopped
    assert shown(table.run(3600)) == ["assault"]
    table.pace(seat, stop=False)
    pace._PACES.clear()
    assert shown(table.run()).count("reveal") == 2


def test_undo_goes_back_to_the_persons_decision_and_redo_replays_the_rest():
    table = game(ada="M17").run()
    before = table.seat(0)
    after = table.do(0, cmd.Lay(0, "M17")).saved
    assert table.seat(0)["view"]["undo"] == "Ada lays a card face down."
    assert table.do(0, {"type": "undo"}).seat(0)["legal"] == before["legal"]
    assert table.saved.head == before["view"]["head"] and not table.seat(0)["can"]["undo"]
    assert table.send(0, {"type": "undo"})["notice"] == "There is nothing to undo."
    assert table.do(0, {"type": "redo"}).saved.head == after.head
    assert not open_store().branches(table.id)


def test_undoing_an_event_leaves_the_game_stopped_where_it_was_played():
    table = laid(game(ada="M17 E01"))
    head = table.run(table.wait).saved.head
    table.do(0, cmd.Play(0, "E01")).run(10).do(0, {"type": "undo"})
    assert table.run(60).saved.head == head
    assert table.seat(0)["notes"]["pace"]["stopped"] == [0]


def test_a_seat_goes_to_a_bot_and_back():
    table = game("pp").run().do(1, cmd.Lay(1, "M17"))
    table.do(None, cmd.SetPlayer(0, Player.HARD))
    assert table.table.round == 2 and table.seat(0)["legal"] == []
    assert "bot is playing" in table.send(0, cmd.Pass(0))["notice"]
    assert "only the referee" in table.send(1, {"type": "undo"})["notice"]
    table.do(None, cmd.SetPlayer(0, Player.PERSON))
    while table.deal["waiting"] == [1]:
        table.do(1, table.seat(1)["legal"][0])
    assert table.seat(0)["legal"]
