"""Deck files as people save them, their problems and their limits."""

import datetime
import io
import json
import zipfile
from collections import Counter

import pytest

from companion.deck.builtin import builtin_deck
from companion.deck.model import BOX, Card, Kind
from companion.deck.problems import MAX_TEXT
from tests.deck.samples import draft, errors, flag, read, read_file, saved, warnings, workbook

CARDS = (
    Card(Kind.MANOEUVRE, "Café", 12, "X1", "other forward 2", "Push,\nthen run."),
    Card(Kind.ASSAULT, "Più giù", 1, "X2"),
)
ROWS = [
    ["kind", "title", "count", "code", "effect", "text"],
    ["manoeuvre", "Café", 12, "X1", "other forward 2", "Push,\nthen run."],
    ["assault", "Più giù", None, "X2", None, None],
]
CSV = (
    "kind|title|count|code|effect|text\n"
    'manoeuvre|Café|12|X1|other forward 2|"Push,\nthen run."\nassault|Più giù||X2||\n'
)
COMMAS = CSV.replace("|", ",")
JSON = json.dumps({"cards": [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]})

ORDINARY = {
    "commas": COMMAS,
    "semicolons": CSV.replace("|", ";"),
    "tabs": CSV.replace("|", "\t"),
    "sep line": "sep=;\n" + CSV.replace("|", ";"),
    "windows lines": COMMAS.replace("\n", "\r\n"),
    **{name: COMMAS.encode(name) for name in ("utf-8-sig", "utf-16")},
    "old mac": COMMAS.replace("\n", "\r"),
    "decomposed accents": COMMAS.replace("é", "e\u0301"),
    "title above": "My cards; a draft\n\n" + COMMAS,
    "empty rows": COMMAS.replace("\nassault", "\n,,,,,\n\nassault") + ",,,,,\n",
    "extra column": COMMAS.replace("text\n", "text,notes\n").replace("X2,,", "X2,,,cut it?"),
    "total row": COMMAS + "Total,,13,,,\n",
    "capitals": COMMAS.replace("kind,title", "KIND, Title ").replace("assault", "ASSAULT"),
    "italian": COMMAS.replace(
        "kind,title,count,code,effect,text", "Tipo,Titolo,Quantità,Codice,Effetto,Testo"
    )
    .replace("manoeuvre", "Manovra")
    .replace("assault", "Assalto!"),
    "american": COMMAS.replace("manoeuvre", "maneuver").replace("assault", "Incoming"),
    **{name: COMMAS.replace("count", name) for name in ("qty", "Copies")},
    **{n: COMMAS.replace("12", n) for n in ("12.0", '"12,00"', "x12", " 012 ", "1.2E+01")},
    "xlsx": workbook(ROWS),
    "xlsx with a title": workbook([["My cards"], [], *([None, *row] for row in ROWS)]),
    "xlsx after notes": workbook(ROWS, lambda book: book.create_sheet("Notes", 0).append(["Hi"])),
    "json": JSON,
    "json list": json.dumps(json.loads(JSON)["cards"]),
    "json utf-16": JSON.encode("utf-16"),
    "json loose numbers": JSON.replace("12", '"12.0"'),
}


@pytest.mark.parametrize("form", ORDINARY)
def test_every_ordinary_form_gives_the_clean_result(form):
    assert draft(ORDINARY[form]).own.cards == CARDS


UNCLEAR = {
    "thousands": (COMMAS.replace("12", "1.000"), "Row 2, column count: “1.000”"),
    "fraction": (COMMAS.replace("12", "2.5"), "Row 2, column count: “2.5”"),
    "unquoted comma": (COMMAS.replace("X2,,", "X2,,a, b"), "Row 3: This row has more cells"),
    "open quote": (COMMAS.replace("Più", '"Più'), "Row 3: A quotation mark"),
    "nul": (COMMAS.replace("Café", "Ca\0fé"), "Row 2, column title: The character U+0000"),
    "same code": (COMMAS.replace("X2", "x1"), "x1 is already the code of row 2"),
    "misspelt column": (COMMAS.replace("effect", "efect"), "efect: did you mean effect?"),
    "open quote in the last cell": (COMMAS.replace("X2,,", 'X2,,"Duck'), "Row 3: A quotation mark"),
    "quoted comma": (COMMAS.replace("X2,,", 'X2,,"No, you" he said'), "Row 3: A quotation mark"),
    "json comment": ("// my cards\n" + JSON, "line 1, column 1"),
    "json last comma": (JSON.replace("}]", "},\n]"), "no comma after the last item"),
    "json twice": ("[]\n" + JSON, "line 2, column 1"),
    "date": (workbook([ROWS[0], ["event", datetime.date(2024, 1, 2)]]), "into “2024-01-02”"),
    "json nan": (JSON.replace("12", "NaN"), "Card 1, count: “nan”"),
    "json cut short": (JSON[:-9], "breaks off at line 1"),
    "newer": ('{"format": "frontline-deck", "version": 2, "cards": []}', "newer version"),
    "broken workbook": (workbook(ROWS)[:900], "not a readable XLSX"),
    "picture": (saved(flag()), "CSV"),
    "empty": ("", "The file is empty"),
}


@pytest.mark.parametrize("form", UNCLEAR)
def test_an_unclear_file_is_refused_with_its_cause(form):
    data, cause = UNCLEAR[form]
    (error,) = errors(data)
    assert cause in error


def test_all_problems_come_at_once_under_the_files_own_headers():
    assert errors("Cards\nkind,title,Qty,effect\nmanouvre,A,1,other foward 2\n\nevent,B,two,") == [
        "Row 3, column kind: manouvre: did you mean manoeuvre?",
        "Row 3, column effect: foward: did you mean forward?",
        "Row 5, column Qty: “two” is not a whole number from 1 to 5000.",
    ]


def test_a_fence_is_not_taken_off_json():
    assert "line 1, column 1" in errors(f"```json\n{JSON}\n```", name="cards.json")[0]


@pytest.mark.parametrize("mark", "\t,;")
@pytest.mark.parametrize("words", ['"Stop!" he said', 'He said "stop"', 'A 5" shell'])
def test_quotation_marks_among_a_cells_words_are_kept(mark, words):
    rows = f'kind|title|flavour|count\nevent|"Halt"|{words}|2\nevent|Tea||1'.replace("|", mark)
    cards = [(card.title, card.flavour, card.count) for card in draft(rows).own.cards]
    assert cards == [("Halt", words, 2), ("Tea", "", 1)]


def test_an_unfinished_list_gives_its_finished_cards_and_names_the_rest(tmp_path):
    rows = "kind,title,text,image,back\nevent,Mud,Sit.,mud.png,b.png\nevent,Tea,Sip.\nevent,,Later."
    (tmp_path / "deck.csv").write_text(rows)
    reading = read_file(tmp_path / "deck.csv")
    assert [(c.title, c.image) for c in reading.sound("").own.cards] == [("Mud", ""), ("Tea", "")]
    assert [str(problem.located()) for problem in reading.warnings[1:]] == [
        "Row 2, column image: There is no picture mud.png beside the deck file, so it is left out.",
        "Row 2, column back: There is no picture b.png beside the deck file, so it is left out.",
        "Row 4: This row has no title yet, and is left out.",
    ]


def test_a_count_that_is_no_number_is_not_passed_over_in_silence():
    problems = read("kind,title,count\nassault,A,n/a").problems
    assert [(p.place.row, p.column, p.warning) for p in problems] == [(2, "count", True)]


def counts(deck):
    return Counter(card.kind for card in deck.cards for _ in range(card.count))


def test_two_columns_are_enough_and_the_box_is_filled_from_ours():
    box = draft("kind,title\nassault,Hail\nline,The Baker").box
    assert counts(box) == {**BOX, Kind.ASSAULT: 1}
    assert box.characters[0].line.title == "The Baker"
    assert len(box.by_code) == len(box.cards)


def test_an_extension_adds_replaces_and_removes():
    first, second = builtin_deck().of_kind(Kind.EVENT)[:2]
    rows = (
        f"kind,title,count,code\nevent,New,2,\nevent,Mine,9,{first.code}\nevent,-,0,{second.code}"
    )
    box = draft(rows, extend=True).box
    assert counts(box)[Kind.EVENT] == BOX[Kind.EVENT] + 11 - first.count - second.count
    assert box.by_code[first.code].title == "Mine"
    assert second.code not in box.by_code


def test_a_made_up_code_survives_new_rows():
    (alone,) = draft("kind,title\nevent,Tea").own.cards
    assert draft("kind,title\nevent,Jam\nevent,Tea").own.cards[1] == alone


def test_five_thousand_cards_and_no_more():
    rows = "kind,title\n" + "event,Tea\n" * 5000
    assert len(draft(rows).own.by_code) == 5000
    copies = "kind,title,count\nevent,A,5000\nevent,B,1"
    for data in (rows + "event,Jam", copies, json.dumps([{"kind": "event"}] * 5001)):
        assert errors(data) == ["A deck can hold 5,000 cards at most, copies included."]


def test_twenty_megabytes_of_text_also_once_unpacked():
    packed = io.BytesIO(workbook(ROWS))
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * MAX_TEXT)
    for data in (packed.getvalue(), COMMAS + " " * MAX_TEXT):
        (error,) = errors(data)
        assert "20 MB without its pictures, also once unpacked" in error


@pytest.mark.parametrize(
    "name",
    ["{path}", "file://{path}", "../art.png", "..\\art.png", "C:\\art.png", "https://a.invalid/a"],
)
def test_a_deck_cannot_name_a_file_elsewhere_or_an_address(tmp_path, name):
    (tmp_path / "art.png").write_bytes(saved(flag()))
    (tmp_path / "deck").mkdir()
    file = tmp_path / "deck" / "deck.csv"
    file.write_text(f"kind,title,image\nevent,Tea,{name.format(path=tmp_path / 'art.png')}")
    for reading in (read(file.read_bytes()), read_file(file)):
        assert "cannot name a web address or a file elsewhere" in str(reading.errors[0].error)
        assert not reading.draft.own.images


def test_an_upload_sees_only_the_pictures_that_came_with_it(tmp_path, monkeypatch):
    rows, art = "kind,title,image\nevent,Tea,art.png", saved(flag())
    (tmp_path / "art.png").write_bytes(art)
    (tmp_path / "deck.csv").write_text(rows)
    monkeypatch.chdir(tmp_path)
    assert not draft(rows).own.images
    assert "Row 2, column image: The picture art.png did not come" in warnings(rows)[0]
    assert draft(rows, pictures={"ART.PNG": art}).own.images == {"art.png": art}
    assert read_file("deck.csv").draft.own.images == {"art.png": art}
