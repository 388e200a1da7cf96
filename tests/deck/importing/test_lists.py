"""Card lists that were made for other games and other tools."""

import io
import json
import re
import zipfile
from pathlib import Path

import pytest
from openpyxl.styles import Font

from companion.deck.importing import layout, remembered
from companion.deck.importing.bundles import in_memory
from companion.deck.importing.choices import Choices, from_options
from companion.deck.importing.files import read_source
from companion.deck.importing.sources import open_files
from companion.deck.model import Kind
from tests.deck.samples import draft, errors, read, warnings, workbook

SAVED = Path(__file__).parent / "saved"
TWO = [(Kind.EVENT, "Tea", 2, "Drink."), (Kind.ASSAULT, "Hail", 1, "Duck.")]
TEA, HAIL = {"qty": 2, "text": "Drink."}, {"text": "Duck."}
LIST = [{"type": "event", "name": "Tea", **TEA}, {"type": "assault", "name": "Hail", **HAIL}]


def brief(deck):
    return [(card.kind, card.title, card.count, card.text) for card in deck.own.cards]


def source(text, name="cards.csv"):
    return open_files([(name, in_memory(text.encode() if isinstance(text, str) else text))])


SHAPES = {
    "keyed by name": {"Tea": {"type": "event", **TEA}, "Hail": {"type": "assault", **HAIL}},
    "keyed by id": {"cards": {"c1": LIST[0], "c2": LIST[1]}},
    "by kind": {"events": [{"name": "Tea", **TEA}], "assaults": [{"name": "Hail", **HAIL}]},
    "by kind and name": {
        "name": "Mine",
        "cards": {"event": {"Tea": TEA}, "assault": {"Hail": HAIL}},
    },
    "groups": [
        {"name": "Events", "cards": [{"name": "Tea", **TEA}]},
        {"name": "Assaults", "cards": [{"name": "Hail", **HAIL}]},
    ],
    "wrapped": {"data": {"deck": {"cards": LIST}}, "meta": {"version": 3}},
    "beside tags": {"tags": ["wet", "cold"], "cards": LIST},
    "rows": {"values": [["Type", "Name", "Qty", "Text"], *map(list, TWO)]},
    "columns": dict(zip(("type", "name", "qty", "text"), zip(*TWO, strict=True), strict=True)),
    "keys that vary": [LIST[0], {"Kind": "assault", "Title": "Hail", "Rules": ["Duck."]}],
    "nested": [LIST[0], {**LIST[1], "name": {"en": "Hail"}, "stats": {"cost": 1}}],
}


@pytest.mark.parametrize("shape", SHAPES)
def test_json_of_any_usual_shape(shape):
    assert brief(draft(json.dumps(SHAPES[shape]))) == TWO


def test_json_with_an_object_a_line():
    assert brief(draft("\n".join(map(json.dumps, LIST)))) == TWO


@pytest.mark.parametrize(
    ("column", "kept", "row"),
    [
        ("Notes", "", "assault,Old,0,,"),
        ("Notes", "", "Sorcery,,0.0,,"),
        ("Notes", "", "#assault,Old,1,,"),
        ("Notes", "", "// assault,Old,1,,"),
        ("Include?", "TRUE", "assault,Old,1,,FALSE"),
        ("Print", "", "assault,Old,1,,no"),
        ("Skip", "", "assault,Old,1,,x"),
        ("Status", "final", "assault,Old,1,,Cut"),
    ],
)
def test_a_benched_row_is_left_out_and_named(column, kept, row):
    rows = [f"event,Tea,2,Drink.,{kept}", row, f"assault,Hail,,Duck.,{kept}"]
    text = "\n".join([f"kind,title,count,text,{column}", *rows])
    assert brief(draft(text)) == TWO
    assert warnings(text) == ["Row 3: This row is benched or is not a card, and is left out."]


@pytest.mark.parametrize("cells", ["Deal 2.,no", "x,"])
def test_a_column_that_may_mean_something_else_benches_nothing(cells):
    first, second = cells.split(",")
    text = f"title,kind,Active\n#1 Fan,assault,{first}\nHail,assault,{second}"
    assert len(draft(text).own.cards) == 2
    assert warnings(text) == ["Row 1: The column “Active” is not used."]


def like_the_saved(book):
    cards = book.active
    cards.merge_cells("A2:A3")
    cards["D2"].number_format = "000"
    cards.row_dimensions[3].hidden = True
    for cell in cards[4]:
        cell.font = Font(strike=True)
    cards.title, stats = "Cards", book.create_sheet("Stats")
    stats.append(["Name", "Type"])
    stats.append(["Soup", "Resource"])


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods"])
def test_every_workbook_shows_what_is_merged_hidden_struck_or_aside(suffix):
    rows = [
        ["Type", "Name", "Qty", "Code", "Text"],
        ["event", "Café", 2, 7, "Push,\nthen run."],
        [None, "Hidden", 1, None, "Hide."],
        ["event", "Struck", 1, None, "Gone."],
    ]
    made = suffix == "xlsx"
    data = workbook(rows, like_the_saved) if made else (SAVED / f"cards.{suffix}").read_bytes()
    assert brief(draft(data)) == [
        (Kind.EVENT, "Café", 2, "Push,\nthen run."),
        (Kind.EVENT, "Hidden", 1, "Hide."),
    ]
    assert draft(data).own.cards[0].code == "007"
    assert warnings(data) == [
        "Sheet “Stats” has no cards of our kinds, and is left out.",
        "Sheet “Cards”. Row 3: This row is hidden, but its card is in the deck.",
        "Sheet “Cards”. Row 4: This row is benched or is not a card, and is left out.",
    ]
    chosen = from_options(["Resource=equipment"], None, ["stats"], False)
    assert brief(draft(data, choices=chosen)) == [(Kind.EQUIPMENT, "Soup", 1, "")]
    assert errors(data, choices=Choices(sheets=("Old",))) == [
        "There is no sheet “Old”, only “Cards”, “Stats”."
    ]
    assert len(errors(data[: len(data) // 2])) == 1


def test_a_formula_with_no_saved_value_is_named():
    xlsx = workbook([["kind", "title", "count"], ["assault", "Hail", "=1+2"]])
    ods = io.BytesIO()
    with zipfile.ZipFile(SAVED / "cards.ods") as old, zipfile.ZipFile(ods, "w") as new:
        cell = rb'<table:table-cell [^>]*office:value="2".*?</table:table-cell>'
        xml = re.sub(cell, b'<table:table-cell table:formula="of:=1+2"/>', old.read("content.xml"))
        new.writestr("content.xml", xml)
    for data in (xlsx, ods.getvalue()):
        assert draft(data).own.cards[0].count == 1
        assert any(re.search("Row 2, column .*no saved value", each) for each in warnings(data))


def test_one_problem_is_reported_once():
    rows = "".join(f"Spell,S{n},1,\nevent,E{n},many,{n}.png\n" for n in range(7))
    assert errors("Type,Name,Qty,Art\n" + rows) + warnings("Type,Name,Qty,Art\n" + rows) == [
        "Row 2, column Type: “Spell” is not one of our kinds. (Also in rows 4, 6, 8, 10, 12, 14.)",
        "Row 3, column Qty: “many” is not a whole number from 1 to 5000. "
        "(Also in rows 5, 7, 9, 11, 13, 15.)",
        "Row 3, column Art: The picture 0.png did not come with the deck file, and is left out. "
        "(Also in rows 5, 7, 9, 11, 13, 15.)",
    ]


def test_another_games_colours_and_backs_stop_nothing():
    text = "kind,title,Color,Back,Character\nassault,Hail,Red,Same as front,Bob"
    assert (errors(text), len(warnings(text))) == ([], 3)


def test_an_ability_names_its_character_by_title_or_code():
    text = "kind,title,character\nline,Baker,\nability,A,baker\nability,B,The Poet\nability,C,l03"
    baker, *abilities = draft(text).own.cards
    assert [card.character for card in abilities] == [baker.code, "L02", "L03"]


@pytest.mark.parametrize(
    ("cell", "mm"), [("3", 3), ('"2,5 mm"', 2.5), ("1/8 in", 3.175), ("no", 0)]
)
def test_a_bleed_can_be_declared(cell, mm):
    assert draft(f"kind,title,bleed\nevent,A,{cell}").own.cards[0].bleed == mm


@pytest.mark.parametrize(
    "text",
    [
        "Card Class;Nom;Main Text;Duplication;Cost\nSpell;Tea;Drink.;2;1\nAttack;Hail;Duck.;1;3",
        "id,name,deck,cost,effect,#copies\nN-1,Tea,Favour,3,Drink.,2\nN-2,Hail,Calamity,1,Duck.,1",
        "My game\n\nnum|type_line|cardName|rules_text\n2|Trap - Hot|Tea|Drink.\n1|Enemy|Hail|Duck.",
    ],
)
def test_the_guess_reads_a_foreign_list(text):
    opened = source(text)
    guess = layout.guess(opened.grids, Choices(), columns=True)
    assert brief(read_source(opened, guess).sound("deck")) == TWO


def test_a_list_without_a_header_loses_no_card():
    chosen = from_options(["#1=title", "#2=kind", "#3=count", "#4=text"], None, [], False)
    assert brief(draft("Tea,event,2,Drink.\nHail,assault,1,Duck.", choices=chosen)) == TWO


def test_two_columns_can_make_one_text():
    chosen = from_options(["Cost=text", "Rules=text", "Token=ignore"], None, [], False)
    text = "kind,title,Cost,Rules\nevent,Tea,Pay 1.,Drink.\nToken,Coin,,"
    assert brief(draft(text, choices=chosen)) == [(Kind.EVENT, "Tea", 1, "Pay 1.\nDrink.")]


def test_choices_are_remembered_for_later_versions_only(home):
    first = "Name,Type,Blurb\nTea,Spell,Drink."
    chosen = Choices({"Blurb": "text"}, {"Spell": "event"}, markup=True)
    remembered.remember(source(first, "My cards v1.csv"), chosen)
    later = workbook([["Name", "Type", "Blurb", "Cost"], ["Jam", "Spell", "Eat.", 1]])
    assert remembered.recall(source(later, "my-cards-final (2).xlsx")) == chosen
    assert remembered.recall(source("a,b,c\n1,2,3", "My cards v2.csv")) is None
    assert remembered.recall(source(first, "other.csv")) is None
    assert remembered.recall(source(first, "other.csv"), renamed=True) == chosen
    assert json.loads((home / "imports.json").read_text())["version"] == 1


@pytest.mark.parametrize("content", ["", "[]", '{"version": 1, "files": [{}], "decks": [{}]}'])
def test_a_damaged_memory_stops_nothing(home, content):
    home.mkdir(exist_ok=True)
    (home / "imports.json").write_text(content)
    opened = source("kind,title\nevent,Tea")
    assert remembered.recall(opened) is None
    assert remembered.unused_in(read("kind,title\nevent,Tea").draft.own) == []
    remembered.remember(opened, Choices(markup=True))
    assert remembered.recall(opened) == Choices(markup=True)
