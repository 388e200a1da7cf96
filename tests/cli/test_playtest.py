"""`frontline playtest`."""

import json
import os
import re
import subprocess

import pytest

from companion.cli.main import main
from companion.deck.box import Draft
from companion.deck.library.saved_decks import save_deck
from tests.playtest.decks import DECK, harmless
from tests.serving import FRONTLINE


def playtest(capsys, *arguments):
    status = main(["playtest", "--jobs", "1", *map(str, arguments)])
    return status, *capsys.readouterr()


def test_json_is_alone_on_standard_output_and_the_same_in_every_process():
    def run(jobs):
        options = ["--players", "2", "--games", "100", "--seed", "4", "--json", "--jobs", jobs]
        environment = {**os.environ, "PYTHONHASHSEED": jobs}
        command = [*FRONTLINE, "playtest", *options]
        return subprocess.run(command, capture_output=True, text=True, check=True, env=environment)

    done = run("2")
    assert done.stdout == run("1").stdout
    assert done.stderr.endswith("100 of 100 games played\n")
    data = json.loads(done.stdout)
    assert 1 < data["median_rounds"] <= data["p99_rounds"]
    assert sum(data["rounds"].values()) == data["games"] == 100
    assert list(data["win_rate"]) == [character.line.title for character in DECK.characters]
    for name, rate in data["win_rate"].items():
        low, high = data["intervals"]["win_rate"][name]
        assert 0 <= low <= rate <= high <= 1


def test_a_deck_file_is_played_and_its_blank_cards_are_listed(capsys, tmp_path):
    file = tmp_path / "mine.csv"
    file.write_text(
        "kind;title;code;count;effect\nassault;Doom;A1;1;everyone damage 5\n"
        "manoeuvre;Step;M1;30;self move 1\nevent;By Hand;E1;1;\n"
    )
    status, out, _ = playtest(capsys, "--deck", file, "--games", 10, "--bots", "mixed")
    assert status == 0
    assert "10 simulated games, 5 players, seed 1" in out
    assert "The hard bot wins" in out and "Idle rounds for the first to die" in out
    assert out.index("M1 Step") < out.index("Win rate by character")
    assert "Left out, because they have no effect:\n  E1 By Hand\n" in out


def test_one_expert_among_hard_bots_has_its_win_rate(capsys):
    asked = ("--bots", "expert", "--games", 2, "--players", 2, "--variant", "short")
    data = json.loads(playtest(capsys, *asked, "--json")[1])
    low, high = data["intervals"]["expert_win_rate"]
    assert data["bots"] == "expert" and low <= data["expert_win_rate"] <= high
    assert f"The expert wins  {data['expert_win_rate']:.1%}" in re.sub(
        "  +", "  ", playtest(capsys, *asked)[1]
    )
    assert "expert_win_rate" not in playtest(capsys, "--games", 2, "--json")[1]


def test_a_files_warnings_are_shown_and_its_findings_are_in_the_json(capsys, tmp_path):
    file = tmp_path / "mine.csv"
    file.write_text(
        "kind,title,code,count,effect\nassault,Doom,A1,1,everyone damage 11\nevent,Bare,E1,1,\n"
        "manoeuvre,Step,M1,60,self move 1\n"
    )
    _, out, error = playtest(capsys, "--deck", file, "--games", 20, "--json", "--markup")
    assert "No rules will be printed on E1" in error
    data = json.loads(out)
    assert data["warnings"] == [each["text"] for each in data["findings"]]
    assert data["findings"][0]["code"] == "A1"
    assert None in [each["code"] for each in data["findings"]]


def test_a_saved_deck_warns_in_italian(capsys):
    save_deck(Draft(harmless()))
    _, out, _ = playtest(capsys, "--deck", "Test", "--games", 1, "--players", 2, "--lang", "it")
    assert "1 partita simulata" in out and "entro 100 turni" in out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--players", 1], "2 to 10 players, not 1"),
        (["--players", 11], "2 to 10 players, not 11"),
        (["--games", 0], "1 to 1,000,000 games, not 0"),
        (["--games", 10**9], "1 to 1,000,000 games"),
        (["--jobs", 0], "--jobs needs 1 core or more"),
        (["--deck", "nowhere.csv"], "nowhere.csv"),
    ],
)
def test_bad_input_exits_2_with_the_cause(capsys, arguments, cause):
    status, out, error = playtest(capsys, *arguments)
    assert (status, out) == (2, "") and cause in error
