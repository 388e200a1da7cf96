import json
from pathlib import Path

import pytest

from companion.cli.main import main
from companion.deck.builtin import builtin_deck
from companion.deck.editing import changes
from companion.deck.library import saved_decks
from companion.deck.model import Card, Kind
from tests.printing.paper import texts

GOOD = "kind,title,count,code,effect\nmanoeuvre,Shove,60,X1,other forward 2\n"
UNPRINTABLE = (
    "kind,title,text,icon,title_it\n"
    f"assault,Wordy,{'word ' * 200},,\nassault,爆弾,,,\nassault,Fine,,bomp,\nassault,Tea,,,Tè 🍵\n"
)


@pytest.fixture
def frontline(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("good.csv").write_text(GOOD)
    Path("ugly.csv").write_text(UNPRINTABLE, encoding="utf-8")

    def run(line, status=0):
        assert main(line.split()) == status
        captured = capsys.readouterr()
        return captured.err if status else captured.out

    return run


def test_export_goes_to_standard_output_or_a_file(frontline):
    exported = frontline("deck export --format json")
    assert [card["code"] for card in json.loads(exported)["cards"]] == list(builtin_deck().by_code)
    assert frontline("deck export --format csv").startswith("kind,title,count,code,effect,")
    frontline("deck export --out ours.xlsx")
    assert frontline("deck export --deck ours.xlsx") == exported
    assert frontline("deck check ours.xlsx") == "The deck is sound: 163 cards.\n"


def test_check_names_what_cannot_be_printed(frontline):
    lines = frontline("deck check ugly.csv", 2).splitlines()[1:]
    expected = [
        ("Row 2, column text:", "too long to fit"),
        ("Row 3, column title:", "爆 (U+7206)"),
        ("Row 4, column icon:", "bomp: did you mean bomb?"),
        ("Row 5, column title_it:", "U+1F375"),
    ]
    for line, (place, cause) in zip(lines, expected, strict=True):
        assert line.startswith(place) and cause in line
    assert "Riga 2, colonna text" in frontline("deck check ugly.csv --lang it", 2)


def test_a_deck_that_cannot_be_printed_can_still_be_saved_to_play(frontline):
    assert frontline("deck import ugly.csv") == "ugly\n"
    assert "Wordy" in frontline("print --out out --deck ugly", 2)


def test_a_failed_import_leaves_the_saved_deck(frontline):
    frontline("deck import good.csv")
    before = saved_decks.open_draft("good")
    assert "--replace" in frontline("deck import good.csv", 2)
    Path("good.csv").write_text(GOOD + "evnt,Tea,1,,")
    assert "did you mean event?" in frontline("deck import good.csv --replace", 2)
    assert saved_decks.open_draft("good") == before
    assert "no file missing.csv" in frontline("deck check missing.csv", 2)


def test_delete_and_restore(frontline):
    frontline("deck import good.csv --extend --name Mine")
    frontline("deck delete Mine")
    assert frontline("deck list") == "Standard Issue\nReinforcements\nStarter\n"
    assert "no saved deck" in frontline("deck delete Mine", 2)
    assert frontline("deck restore mine") == "Mine\n"
    assert saved_decks.open_draft("Mine").extends


def test_a_deck_file_prints_as_ours_does(frontline):
    frontline("print --out out --deck good.csv --only X1:1 --parts cards")
    front = texts(Path("out/cards.pdf").read_bytes())[0]
    assert "SHOVE" in front and "Move another comrade forward 2" in front


def test_replacing_keeps_the_editors_cards_or_names_them_and_can_be_undone(frontline, capsys):
    frontline("deck import good.csv")
    edited, _ = changes.add_card(saved_decks.open_draft("good"), Card(Kind.EVENT, "Tea"))
    saved_decks.save_deck(edited)
    assert main(["deck", "import", "good.csv", "--replace"]) == 0
    assert "Cards from the editor are kept: “Tea”." in capsys.readouterr().err
    assert saved_decks.open_draft("good") == edited
    assert main(["deck", "import", "good.csv", "--replace", "--discard-edits"]) == 0
    said, undo = capsys.readouterr().err.split("To undo this import: frontline ")
    assert "go: “Tea”." in said and len(saved_decks.open_draft("good").own.cards) == 1
    frontline(undo)
    assert (saved_decks.deck_names(), saved_decks.open_draft("good")) == (["good"], edited)


def test_a_replaced_expansion_stays_one_unless_the_file_says_otherwise(frontline):
    Path("good.csv").write_text(GOOD + "assault,Gone,0,A01,\n")
    frontline("deck import good.csv --extend")
    saved_decks.save_deck(changes.remove_card(saved_decks.open_draft("good"), "A02"))
    before = saved_decks.open_draft("good")
    frontline("deck import good.csv --replace")
    assert saved_decks.open_draft("good") == before
    assert before.extends and not {"A01", "A02"} & before.box.by_code.keys()
    Path("good.csv").write_text("kind,title,extends\nevent,Tea,no")
    frontline("deck import good.csv --replace")
    assert not saved_decks.open_draft("good").extends


def test_taking_the_file_alone_keeps_the_look_and_warns_of_a_lost_extend(frontline, capsys):
    frontline("deck import good.csv --extend --markup")
    assert main(["deck", "import", "good.csv", "--replace", "--discard-edits"]) == 0
    said, saved = capsys.readouterr().err, saved_decks.open_draft("good")
    assert "add --extend" in said and "look is kept: the markup." in said
    assert (saved.extends, saved.own.style.markup) == (False, True)
