"""`frontline print`, as a maker types it."""

import json
import re
from dataclasses import replace

import pytest
from PIL import Image

from companion.cli.main import main
from companion.deck.builtin import builtin_deck
from companion.deck.model import Kind
from companion.printing.output import write_files
from companion.printing.printer import load_printer
from companion.printing.sizes import millimetres, parse_size
from tests.printing.paper import read_pages, texts

DECK = builtin_deck()


@pytest.fixture
def out(tmp_path):
    return tmp_path / "new" / "box"


@pytest.fixture
def run(out):
    return lambda *arguments: main(["print", "--out", str(out), *map(str, arguments)])


def codes(out):
    return re.findall(r"\b[A-Z]\d\d\b", " ".join(texts((out / "cards.pdf").read_bytes())))


def test_the_default_is_the_whole_box_with_rules(run, out, capsys):
    assert run() == 0
    assert {path.name for path in out.iterdir()} == {"cards.pdf", "learn.pdf", "rules.pdf"}
    assert codes(out) == [card.code for card in DECK.cards for _ in range(card.count)]
    assert "Cards: 163. Sheets: 20" in capsys.readouterr().out


def test_all_parts_in_italian(run, out):
    assert run("--parts", "all", "--lang", "it", "--paper", "Letter", "--only", "A01") == 0
    assert len(list(out.iterdir())) == 10
    assert "Foglio 1 di 1" in texts((out / "cards.pdf").read_bytes())[0]


@pytest.mark.parametrize("typed", ["A07:1,M05", " a07:1 ; m05,", "M05 A07:1", "A07:1,M05,M05"])
def test_only_these_codes(run, out, typed):
    assert run("--parts", "cards", "--only", typed) == 0
    assert codes(out) == ["A07"] + ["M05"] * DECK.by_code["M05"].count


@pytest.mark.parametrize("typed", ["assault", "Incoming", "ASSALTO!", "assaults"])
def test_only_this_kind(run, out, typed):
    assert run("--parts", "cards", "--kind", typed) == 0
    assert set(codes(out)) == {card.code for card in DECK.of_kind(Kind.ASSAULT)}


@pytest.fixture
def mine(tmp_path):
    file = tmp_path / "mine.csv"
    file.write_text(
        "kind,title,title_it,count,code,text\n"
        'event,"Tea, Comrade?","Tè, compagno?",3,X01,Drink.\n'
        "event,Tea,,1,X02,Sip.\nevent,Twin,,1,X03,One.\nevent,Twin,,1,X04,\n",
        "utf-8",
    )
    return file


def test_own_cards_and_the_whole_box(run, out, mine, capsys):
    assert run("--deck", mine, "--own-cards", "--parts", "all") == 0
    assert codes(out) == ["X01", "X01", "X01", "X02", "X03", "X04"]
    assert "Tea, Comrade?" in texts((out / "leaflet.pdf").read_bytes())[0]
    assert "× 8 mm" in texts((out / "box.pdf").read_bytes())[0]
    assert "X04" in capsys.readouterr().err  # It has no rules.
    assert run("--deck", mine, "--parts", "cards") == 0
    assert {"X01", "L01", "A01"} < set(codes(out))


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("tea", ["X02"]),
        ("Tea, Comrade?:1,X03", ["X01", "X03"]),
        ("te compagno: 2; Tea", ["X01", "X01", "X02"]),
        ("the miner, Il Sarto", ["L03", "L04"]),
    ],
)
def test_only_these_titles(run, out, mine, typed, printed):
    assert run("--deck", mine, "--parts", "cards", "--only", typed) == 0
    assert codes(out) == printed


@pytest.mark.parametrize(
    ("typed", "says"), [("twin", "codes: X03, X04"), ("The Miner", "not one of the deck's own")]
)
def test_a_doubtful_title_is_not_guessed(run, mine, capsys, typed, says):
    assert run("--deck", mine, "--own-cards", "--only", typed) == 2
    assert says in capsys.readouterr().err


@pytest.mark.parametrize(
    "typed", ["2.5x3.5in", '2.5" × 3.5"', "2 1/2 x 3 1/2 inches", "2½x3½in", "6,35X8,89 cm"]
)
def test_sizes_in_inches(typed):
    assert parse_size(typed) == (63.5, 88.9)
    assert millimetres("1/8in") == millimetres('0.125"') == 3.175


def test_a_template_and_a_cutter(run, out):
    assert run("--template", "825×1125", "--only", "A01") == 0
    assert {Image.open(path).size for path in out.rglob("*.png")} == {(825, 1125)}
    assert run("--cutter", "silhouette", "--parts", "cards", "--only", "A01") == 0
    assert {path.name for path in out.glob("*.*")} == {"cards.pdf", "cut.svg", "cut.dxf"}


def test_a_version_1_printer_loads_and_gains_margins(run, home):
    old = '{"version": 1, "margin": 6.5, "offsets": {"short": [1.5, -0.5]}}'
    (home / "printer.json").write_text(old)
    assert load_printer().margins == (6.5, 6.5, 6.5, 6.5)
    assert run("--calibration", "--margin", "3") == 0
    assert (home / "printer.json").read_text() == old
    assert run("--calibration", "--margin-top", "12", "--margin-bottom", "0.5in") == 0
    assert (
        run("--calibration", "--cutter", "silhouette", "--flip", "short", "--offset-x", "-1") == 0
    )
    printer = load_printer()
    assert printer.margins == (12, 12.7, 6.5, 6.5)
    assert printer.offset("short") == (1.5, -0.5)
    assert printer.offset("short", "silhouette") == (-1, -0.5)


@pytest.mark.parametrize(
    ("stored", "cards"),
    [
        ('"version": 1, "margin": 5.0', 8),
        ('"version": 2, "margins": {"top": 5.0, "bottom": 5.0, "left": 5.0, "right": 5.0}', 8),
        ('"version": 2, "margins": {"top": 5.0, "bottom": 4.0, "left": 5.0, "right": 5.0}', 9),
        ('"version": 3, "margins": {"top": 5.0, "bottom": 5.0, "left": 5.0, "right": 5.0}', 9),
        ('"version": 3, "margins": {"top": 5.0, "bottom": null, "left": 3.0, "right": null}', 8),
    ],
)
def test_only_measured_margins_bring_cards_nearer_the_ends(run, home, capsys, stored, cards):
    (home / "printer.json").write_text(f'{{{stored}, "offsets": {{"short": [1.5, -0.5]}}}}')
    for more in (["--offset-x", "1"], []):  # The file is written again, and means the same.
        assert run("--paper", "letter", "--parts", "cards", "--only", "A01", *more) == 0
        assert f"up to {cards} on each" in capsys.readouterr().out
    assert load_printer().offsets == {"short": (1.5, -0.5), "long": (1, 0)}


def test_only_what_changed(run, out, tmp_path, capsys):
    cards = dict(DECK.by_code)
    cards["A03"] = replace(cards["A03"], flavour="An older joke.")
    cards["M01"] = replace(cards["M01"], count=cards["M01"].count - 1)
    cards["M02"] = replace(cards["M02"], flavour_it="Non si vede in inglese.")
    del cards["E01"]
    earlier = tmp_path / "earlier.json"
    earlier.write_text(json.dumps(replace(DECK, cards=tuple(cards.values())).to_data()))
    assert run("--parts", "cards", "--changed-since", earlier) == 0
    counts = {"A03": cards["A03"].count, "M01": 1, "E01": DECK.by_code["E01"].count}
    assert codes(out) == [code for code, count in counts.items() for _ in range(count)]

    assert run("--parts", "cards", "--deck", earlier, "--changed-since", earlier) == 0
    assert "No card differs" in capsys.readouterr().out


def test_an_exported_deck_prints_exactly_like_ours(run, out, tmp_path):
    file = tmp_path / "deck.json"
    file.write_text(json.dumps(DECK.to_data()))
    printed = []
    for deck in ([], ["--deck", file]):
        assert run("--parts", "cards", *deck) == 0
        printed.append(read_pages((out / "cards.pdf").read_bytes()))
    assert printed[0] == printed[1]


def test_blanks_of_chosen_kinds(run, out):
    assert run("--parts", "blanks", "--blanks", 2, "--kind", "event,line") == 0
    fronts = texts((out / "blanks.pdf").read_bytes())[0]
    assert (fronts.count("EVENT"), fronts.count("LINE")) == (2, 2)


def test_the_offset_is_remembered_for_its_edge(run, out):
    def back(*more):
        assert run("--parts", "cards", "--only", "A01:1", *more) == 0
        return read_pages((out / "cards.pdf").read_bytes())[1].cards[0].centre

    (x, y), short = back(), back("--flip", "short")
    back("--offset-x", "-1.5", "--offset-y", "0,5mm")
    assert back() == pytest.approx((x - 1.5, y + 0.5), abs=0.01)
    assert back("--flip", "short") == short
    back("--offset-x", "0", "--offset-y", "0")
    assert back() == (x, y)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["--only", "A7"], "“A7”. Did you mean A"),
        (["--only", "ZZZ"], "No card has the code “ZZZ”"),
        (["--only", "Crosfire"], "title “Crosfire”. Did you mean Crossfire?"),
        (["--only", "A01 A99"], "code “A99”"),
        (["--size", "2.5x3.5"], "For inches, write"),
        (["--size", "nanxinf"], "impossible"),
        (["--margin-top", "26"], "margin is 26 mm"),
        (["--cutter", "silhouette", "--layout", "fold"], "folded sheet"),
        (["--cutter", "silhouette", "--format", "png"], "needs sheets"),
        (["--cutter", "silhouette", "--size", "195x270"], "never scaled"),
        (["--template", "825x1125", "--size", "mini"], "Leave those out"),
        (["--only", ","], "names no card"),
        (["--kind", "spell"], "“spell” is not a kind"),
        (["--size", "huge"], "“huge” is not a card size"),
        (["--size", "0x0"], "impossible"),
        (["--size", "88x63"], "impossible"),
        (["--size", "199x290"], "never scaled"),
        (["--bleed", "-1"], "bleed is -1 mm"),
        (["--bleed", "nan"], "bleed is nan mm"),
        (["--margin", "200"], "margin is 200 mm"),
        (["--offset-x", "inf"], "offset is inf mm"),
        (["--parts", "lid"], "no part called “lid”"),
        (["--blanks", "0"], "0 blanks"),
        (["--format", "png", "--dpi", "72"], "72 dpi"),
        (["--format", "png", "--dpi", "1200", "--size", "150x210"], "megapixels"),
        (["--size", "150x210", "--parts", "cards,box"], "tuck box"),
        (["--deck", "missing.csv"], "missing.csv"),
    ],
)
def test_bad_input_is_named_and_good_files_survive(run, out, capsys, arguments, says):
    out.mkdir(parents=True)
    (out / "cards.pdf").write_bytes(b"good")
    assert run(*arguments) == 2
    assert says in capsys.readouterr().err
    assert [(path.name, path.read_bytes()) for path in out.iterdir()] == [("cards.pdf", b"good")]


def test_an_unwritable_folder_is_named(run, out, capsys):
    out.parent.write_text("a file where a folder should be")
    assert run("--only", "A01") == 2
    assert str(out.parent) in capsys.readouterr().err


def test_one_blocked_file_replaces_none(tmp_path):
    (tmp_path / "a.pdf").write_bytes(b"good")
    (tmp_path / "b.pdf").mkdir()
    with pytest.raises(ValueError, match=r"b\.pdf"):
        write_files(tmp_path, [("a.pdf", b"new"), ("b.pdf", b"new")])
    assert (tmp_path / "a.pdf").read_bytes() == b"good"


@pytest.mark.parametrize("content", ["", "[]", '{"version": 9}', '{"version": 1, "offsets": 3}'])
def test_damaged_printer_settings_are_named(run, home, capsys, content):
    (home / "printer.json").write_text(content)
    assert run() == 2
    assert "printer.json" in capsys.readouterr().err


def test_the_booklet_names_its_own_edge(tmp_path, capsys):
    assert main(["print", "--out", str(tmp_path), "--parts", "booklet"]) == 0
    assert "flipping on the short edge" in capsys.readouterr().out


def test_half_an_address_is_refused(tmp_path, capsys):
    assert main(["print", "--out", str(tmp_path), "--format=tts", "--tts-url=example.org/x"]) == 2
    assert "is not a whole address" in capsys.readouterr().err


def test_starter_and_its_rest_are_the_whole_box(run, out):
    printed = []
    for choice in (["--deck", "starter"], ["--rest"]):
        assert run("--parts", "cards", *choice) == 0
        printed += codes(out)
    assert sorted(printed) == sorted(card.code for card in DECK.cards for _ in range(card.count))


def test_only_standard_issue_has_a_rest(run, capsys):
    assert run("--deck", "Reinforcements", "--rest") == 2
    assert "Only Standard Issue" in capsys.readouterr().err
