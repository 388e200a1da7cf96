import io
import json

import pytest

from companion.cli.main import main


@pytest.fixture
def rule(capsys, monkeypatch):
    def run(*arguments, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = main(["rule", *arguments])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("line", "action", "result", "detail"),
    [
        ("A B C _", "C back 1", "A B _ C", ["step"]),
        ("A B C _", "A back 1", "_ A B C", ["push"]),
        ("A B C _", "C forward 1", "A C B _", ["swap"]),
        ("A B C _", "A forward 1", "A B C _", ["blocked"]),
        ("A B C _", "A back 2", "_ B A C", ["push", "swap"]),
        ("A B C _", "A back 5", "_ B C A", ["push", "swap", "swap", "blocked"]),
        ("A _ B C", "C back 1", "A _ B C", ["blocked"]),
        ("_ A B C", "C forward 2", "A C B _", ["push", "swap"]),
        ("A _ B C D", "D forward 3", "A D B C _", ["push", "swap", "swap"]),
        ("A B _ C D", "A back 3", "_ B C A D", ["push", "swap", "swap"]),
        ("A B C _", "B dies", "A _ C", None),
        ("_ A B C", "C dies", "_ A B", None),
        ("A B _ C D", "A D dies", "_ B C", None),
        ("A _ B C", "linear 2 back 2", "A _ B C", {"B": 2}),
        ("_ A B C", "linear 1 forward 2", "_ A B C", {}),
        ("A _ B C", "linear 5 forward 2", "A _ B C", {"C": 2}),
        ("A B _ C", "explosive 3 3 1", "A B _ C", {"B": 1, "C": 1}),
        ("A B _ C", "explosive 5 3 1", "A B _ C", {"C": 1}),
        ("A B _ C", "linear 5 back 2", "A B _ C", {}),
        ("A B _ C", "special 2 4", "A B _ C", {"B": 4}),
        ("A B _ C", "explosive 1 3/1; linear 2 back 20", "A B _ C", {"A": 3, "B": 21}),
        ("A B _", "A and B die", "_", None),
    ],
)
def test_worked_cases(rule, line, action, result, detail):
    status, out, _ = rule(line, action, "--json")
    answer = json.loads(out)
    assert (status, answer["line"]) == (0, result)
    assert answer.get("steps", answer.get("damage")) == detail


@pytest.mark.parametrize(
    ("line", "action", "result"),
    [
        ("A, B, C, _", "A back 1", "_ A B C"),
        ("A,B,C,_,", "a BACK 1", "_ A B C"),
        ("A, B C _", "A back 1", "_ A B C"),
        ("  A   B\tC  - ", " A  Back  1 ", "_ A B C"),
        ("A B C . Kommissar", "A indietro 1", "_ A B C"),
        ("A, B, C, _ KOMMISSARIO", "A moves back", "_ A B C"),
        ("-,A,B", "B avanti 1", "A B _"),
        ("- A B", "B avanti 1.", "A B _"),
        ("Zoë Niccolò _", "NICCOLÒ avanti 1", "Niccolò Zoë _"),
        ("Zoe\u0308 Niccolò _", "zoe back 1", "_ Zoë Niccolò"),
        ("Zoe Zoë _", "Zoë forward 1", "Zoë Zoe _"),
        ("Mary Ann, Mary, _", "mary ann back 1", "_, Mary Ann, Mary"),
        ("Jean-Luc Special _", "special back 1", "Jean-Luc _ Special"),
        ("A B C _", "A, C muoiono", "_ B"),
    ],
)
def test_lines_as_people_type_them(rule, line, action, result):
    assert json.loads(rule(line, "--json", action)[1])["line"] == result


@pytest.mark.parametrize(
    ("line", "action", "cause"),
    [
        ("A B C", "A back 1", "exactly one gap"),
        ("A _ B _", "A back 1", "this has 2"),
        ("", "A back 1", "exactly one gap"),
        ("A B a _", "B back 1", "a is there twice"),
        ("A B _", "Z back 1", "Z is not in the line"),
        ("A B _", "Z dies", "Z is not in the line"),
        ("A B _", "A A dies", "names A twice"),
        ("A B _", "Kommissar forward 1", "not a comrade"),
        ("A Kommissar B _", "A back 1", "after the last position"),
        ("A B _", "linear 5 back 2", "Position 5 is off the line"),
        ("A B _", "explosive 0 3 1", "Position 0 is off the line"),
        ("A B _", "explosive 1 -3 1", "out of range"),
        ("A B _", "explosive 1 3", "explosive POSITION CENTRE SIDE"),
        ("A B _", "A sideways 1", "not a direction"),
        ("A B _", "A back two", "whole number"),
        ("A B _", "A back 0", "1 or more"),
        ("A B _", "", "Cannot read"),
        ("A B _", "special 1 1 " * 5, "4 targets"),
        ("A B C D E F G H I J K _", "A back 1", "10 comrades"),
        ("A " * 600, "A back 1", "1000 characters"),
    ],
)
def test_bad_questions_name_their_cause(rule, line, action, cause):
    status, out, error = rule(line, action)
    assert (status, out) == (2, "")
    assert cause in error


def test_each_step_has_its_reason_and_source(rule):
    out = rule("A B C _", "A", "back", "5")[1]
    assert out.count("[Rulebook: swap]") == 2
    assert "A pushes B and C along.\n     [Rulebook: push]\n     _ A B C" in out
    assert "[Our reading: ends of the line]" in out
    assert out.endswith("Result: _ B C A\n")


def test_italian(rule):
    assert "[Regolamento: spinta]" in rule("A B _", "A indietro 1", "--lang", "it")[1]
    assert "non è nella linea" in rule("--lang", "it", "A B _", "Z indietro 1")[2]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_batch_goes_on_past_bad_questions(rule, encoding):
    good = '{"line": "Zoë B _", "action": "zoë back 1"}'
    bad = [
        "nonsense",
        "[1]",
        '{"line": 3, "action": ""}',
        "[" * 50_000,
        '{"line": "A", "action": ""}',
    ]
    status, out, _ = rule("--json", stdin="\r\n".join([good, "", *bad, good]).encode(encoding))
    first, *errors, last = map(json.loads, out.splitlines())
    assert status == 0
    assert first["line"] == last["line"] == "_ Zoë B"
    assert [error["input_line"] for error in errors if error["error"]] == [3, 4, 5, 6, 7]


def test_a_question_in_another_encoding_is_refused_until_that_is_named(rule):
    questions = (
        '{"line": "Zoë B _", "action": "B forward 1"}\n{"line": "A _", "action": "A back 1"}'
    )
    bad, good = map(json.loads, rule("--json", stdin=questions.encode("cp1252"))[1].splitlines())
    assert "--encoding" in bad["error"] and (bad["input_line"], good["line"]) == (1, "_ A")
    out = rule("--encoding", "windows-1252", "--json", stdin=questions.encode("cp1252"))[1]
    assert json.loads(out.splitlines()[0])["before"] == "Zoë B _"


@pytest.mark.parametrize("action", ["A va indietro di 2", "A indietro di 2", "A moves back by 2."])
def test_a_move_as_the_app_words_it(action, capsys):
    assert main(["rule", "A B C _", action, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["line"] == "_ B A C"
