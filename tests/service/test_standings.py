import csv
import io
import random
import sqlite3
from datetime import UTC, date, datetime, timedelta, timezone
from itertools import count

import pytest

from companion.cli.main import main
from companion.rules import commands as cmd
from companion.rules.table.setup import new_setup
from companion.service.club import standings
from companion.service.setup.sample import create_sample
from companion.store.games import playing, results
from companion.store.model import Undo
from companion.store.tables import open_store
from tests.games import card, random_command
from tests.store.playing import added_again

_SEEDS = count()


@pytest.fixture
def play(monkeypatch):
    """Saves a game that is played at noon, unless told when."""

    def play(names, *commands, at="2026-03-06 12:00"):
        class Clock(datetime):
            @staticmethod
            def now(zone):
                return datetime.fromisoformat(at).replace(tzinfo=UTC)

        store = open_store()
        table = store.create(new_setup(names.split(), seed=next(_SEEDS)))
        with monkeypatch.context() as patch:
            patch.setattr(playing, "datetime", Clock)
            for command in commands:
                store.submit(table, command)
        return table

    return play


def dies(*seats):
    return cmd.Kill(seats)


def kills(killer, victim):
    return card(cmd.Kill((victim,)), "event", killer)


def rows():
    return [
        (row.player.name, *row[1:5])
        for row in standings.standings(standings.club(open_store()).games)
    ]


@pytest.mark.parametrize(
    ("commands", "places", "winner"),
    [
        ([dies(0), dies(1), dies(2)], [4, 3, 2, 1], "D"),
        ([dies(0, 1), dies(3)], [3, 3, 1, 2], "C"),
        ([dies(2), dies(0, 1, 3)], [1, 1, 4, 1], ""),
        ([dies(0), dies(1), cmd.Revive(0), dies(2), dies(0)], [2, 4, 3, 1], "D"),
        ([dies(0), cmd.Leave(1), cmd.Leave(0), dies(2)], [4, 3, 2, 1], "D"),
        ([dies(0), dies(1, 2), Undo(), dies(3), dies(1)], [4, 2, 1, 3], "C"),
    ],
)
def test_a_place_is_one_more_than_those_who_lasted_longer(play, commands, places, winner):
    play("A B C D", *commands)
    assert [row[3] for row in sorted(rows())] == places
    assert "".join(name for name, _, wins, *_ in rows() if wins) == winner


def test_games_add_up_by_name_in_any_letter_case(play):
    play("ada Lev Gio", kills(0, 1), kills(0, 2))
    play("Lev Ada", kills(0, 1), at="2026-03-06 13:00")
    play("Gio Lev Ada", dies(0), kills(2, 1), at="2026-03-07 12:00")
    assert rows() == [("Ada", 3, 2, 4 / 3, 3), ("Lev", 3, 1, 2, 1), ("Gio", 2, 0, 2.5, 0)]


def test_only_real_finished_games_count_and_each_once(play):
    store = open_store()
    real = play("Ada Lev", dies(1))
    added_again(store, store.export(real))
    store.submit(store.fork(play("Ada Lev")), dies(0))
    store.delete(play("Ada Lev", dies(0)))
    play("Ada Lev", dies(0), Undo())
    sample, dice = create_sample(), random.Random(1)
    while not (table := store.load(sample).table).winners:
        store.submit(sample, random_command(table, dice))
    assert rows() == [("Ada", 1, 1, 1, 0), ("Lev", 1, 0, 2, 0)]
    assert standings.club(store).unfinished == 2


def test_a_seat_called_after_its_character_is_nobody():
    store = open_store()
    store.submit(store.create(new_setup(["The Cook", "Ada"])), dies(1))
    assert rows() == [("Ada", 1, 0, 2, 0)]


def test_a_correction_after_the_end_changes_the_standings(play):
    table = play("Ada Lev", dies(1))
    assert rows()[0][0] == "Ada"
    for command in (Undo(), dies(0)):
        open_store().submit(table, command)
    assert rows()[0][0] == "Lev"


def test_an_evening_lasts_until_six_on_the_viewers_clock(play):
    for at in ("2026-03-06 20:00", "2026-03-07 04:59", "2026-03-07 05:01"):
        play("Ada Lev", dies(1), at=at)
    evenings = standings.club(open_store(), timezone(timedelta(hours=1))).evenings
    assert [(day, len(games)) for day, games in evenings.items()] == [
        (date(2026, 3, 7), 1),
        (date(2026, 3, 6), 2),
    ]


def frontline(capsys, *args, status=0):
    assert main(["standings", *args]) == status
    return capsys.readouterr()


def test_the_command_gives_all_time_and_the_evenings(play, capsys):
    assert frontline(capsys).out == "There is no finished game to count.\n"
    play("Ada Niccolò", kills(1, 0))
    play("Ada Lev", dies(1), at="2026-03-13 12:00")
    play("Ada Lev")
    shown = frontline(capsys)
    assert shown.out.split("\n\n")[0].splitlines() == [
        "All time · 2 games",
        "Player   Games  Wins  Average place  Kills  Score",
        "Niccolò      1     1           1.00      1   58.3",
        "Ada          2     1           1.50      0   50.0",
        "Lev          1     0           2.00      0   41.7",
    ]
    assert shown.out.index("2026-03-13 · 1 game") < shown.out.index("2026-03-06 · 1 game")
    assert shown.err == "1 unfinished game does not count.\n"
    assert "Niccolò" not in frontline(capsys, "--since", "2026-03-13").out
    assert "such as 2026-12-25" in frontline(capsys, "--since", "13/3/26", status=2).err


def test_csv_keeps_names_as_text(play, capsys):
    play('=1+1 "Lev"', dies(1))
    assert list(csv.reader(io.StringIO(frontline(capsys, "--csv").out))) == [
        ["player", "games", "wins", "average_place", "kills", "score", "outlasted"],
        ["'=1+1", "1", "1", "1.00", "0", "58.3", "100.0"],
        ['"Lev"', "1", "0", "2.00", "0", "41.7", "0.0"],
    ]
    by_evening = frontline(capsys, "--csv", "--by-evening").out.splitlines()
    assert by_evening[1] == "2026-03-06,'=1+1,1,1,1.00,0,58.3,100.0"


def test_a_damaged_table_is_named_and_hides_no_other(play, capsys, home):
    damaged = play("Gio Mia", dies(0))
    play("Ada Lev", dies(1))
    open_store().database.close()
    with sqlite3.connect(home / "tables.db") as db:
        db.execute("UPDATE steps SET events = '[' WHERE table_id = ? AND id = 1", [damaged])
        db.execute("UPDATE results SET data = '[' WHERE table_id = ?", [damaged])
    db.close()
    shown = frontline(capsys)
    assert ("Ada" in shown.out, "Gio" in shown.out, damaged in shown.err) == (True, False, True)


def test_games_that_wait_in_a_backup_are_said_to_be_missing(play, capsys, home):
    play("Ada Lev", dies(1))
    open_store().backups.make_if_due()
    open_store().database.close()
    (home / "tables.db").unlink()
    assert "frontline table restore" in frontline(capsys).err


def test_kills_without_turns_are_unknown_and_not_zero(play, capsys):
    off = cmd.SetOptions(turns=False)
    play("Ada Lev", off, dies(1))
    assert main(["standings"]) == 0
    out, err = capsys.readouterr()
    assert "Kills" not in out and "1 game had rounds that did not" in err
    play("Ada Gio Mia", kills(0, 1), cmd.Impact(), off, kills(0, 2))
    found = standings.club(open_store())
    assert standings.to_csv(found).splitlines() == [
        "player,games,wins,average_place,kills,score,outlasted",
        "Ada,2,2,1.00,1,64.3,100.0",
        "Mia,1,0,2.00,0,50.0,50.0",
        "Gio,1,0,3.00,0,41.7,0.0",
        "Lev,1,0,2.00,,41.7,0.0",
    ]
    assert main(["standings"]) == 0
    assert ["Lev", "1", "0", "2.00", "–", "41.7"] in map(
        str.split, capsys.readouterr().out.splitlines()
    )


def scores():
    found = standings.standings(standings.club(open_store()).games)
    return {row.player.name: round(row.score, 1) for row in found}


def test_second_of_six_scores_more_than_second_of_two_and_a_tie_counts_half(play):
    play("Ada Lev", dies(1))
    play("Gio Mia A B C D", dies(2, 3), dies(4), dies(5), dies(1))
    assert [scores()[name] for name in ("Mia", "Lev", "A")] == [55.0, 41.7, 43.3]


def test_one_win_does_not_lead_a_good_regular(play):
    for _ in range(3):
        play("Ada Lev Gio", dies(2), dies(1))
    play("Mia Ada Lev", dies(2), dies(1))
    assert list(scores())[:2] == ["Ada", "Mia"]


@pytest.mark.parametrize(
    "corrections", [[cmd.Rename(1, "Leo")], [Undo(), dies(0)], [cmd.Revive(1), dies(0)]]
)
def test_a_game_keeps_its_evening_whatever_is_corrected_later(play, corrections):
    game = play("Ada Lev", dies(1))
    for command in corrections:
        open_store().submit(game, command)
    assert list(standings.club(open_store()).evenings) == [date(2026, 3, 6)]


def stored():
    with open_store().database.reading() as db:
        return results.stored(db), db.execute("SELECT count(*) FROM results").fetchone()[0]


def test_a_result_is_stored_when_the_game_ends_and_dropped_when_that_is_taken_back(play):
    store, game = open_store(), play("Ada Lev Gio", dies(2), kills(0, 1))
    assert [seat[:3] for seat in stored()[0][game].seats] == [(1, 1, None), (2, 0, 0), (3, 0, None)]
    store.submit(game, Undo())
    assert stored() == ({}, 0)
    store.rewind(game, 2)
    assert list(stored()[0]) == [game]
    store.rewind(game, 0)
    assert stored() == ({}, 0)


@pytest.mark.parametrize(
    "harm", ["DELETE FROM results", "UPDATE results SET data = replace(data, '[1,', '[2,')"]
)
def test_a_missing_or_damaged_result_is_worked_out_again(play, harm):
    play("Ada Lev", dies(1))
    before, expected = stored(), rows()
    with open_store().database.writing() as db:
        db.execute(harm)
    assert stored()[0] == {}
    assert (rows(), stored()) == (expected, before)


def test_stored_results_are_read_with_no_replay_even_after_an_import(play, monkeypatch):
    store = open_store()
    original = play("Ada Lev", dies(1))
    added_again(store, store.export(original))
    store.delete(original)
    play("Ada Lev", dies(1))
    monkeypatch.setattr(results, "work_out", None)
    assert rows() == [("Ada", 2, 2, 1, 0), ("Lev", 2, 0, 2, 0)]
