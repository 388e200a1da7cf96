"""House rulings: saving them, where they are shown, and how they are kept."""

import io
import json
import re
from dataclasses import replace

import pypdfium2
import pytest
from htpy import fragment

from companion.cli.main import main
from companion.deck.builtin import all_our_cards, builtin_deck
from companion.deck.editions import first_edition
from companion.deck.library.shelf import reinforcements
from companion.deck.model import Deck, Kind
from companion.errors import InputError, StorageError
from companion.explain.manual import reasons
from companion.explain.manual.house import HouseRuling, about_card, about_rule, relevant, subject
from companion.explain.rulings import links
from companion.explain.rulings.dispute import trial
from companion.explain.search.finder import find
from companion.locale import translator
from companion.printing.job import Job
from companion.printing.options import PrintOptions
from companion.rules import commands as cmd
from companion.rules.table.line import Direction
from companion.rules.table.setup import new_setup
from companion.service.api import ROUTES
from companion.service.box import cards as box_cards
from companion.service.box.saved import open_box
from companion.service.club import house_rulings as house
from companion.service.disputes import ruling as disputes
from companion.service.pages import why as why_page
from companion.service.play import lookup
from companion.service.request import REFEREE, Request
from companion.service.routing import Access
from companion.store import house_file
from companion.store.backups.file_backups import FileBackups
from companion.store.tables import open_store
from companion.store.transfer import export_everything, import_everything
from tests.service.sitting import Sitting, placed

DECK, EN, IT = builtin_deck(), translator("en"), translator("it")
PUSH, SWAP = about_rule(reasons.PUSH), about_rule(reasons.SWAP)
SNIPER = DECK.by_code["A01"]


def ask(function, data=None, table=""):
    return function(REFEREE, Request(table, EN, data))


def save(about, text, **more):
    ask(house.save, {"about": about, "text": text, **more})
    return next(each for each in house.saved() if each.about == about and each.text == text)


def texts(rulings):
    return [each.text for each in rulings]


def why(table):
    return str(fragment[ask(why_page.show, {}, table).body])


def test_only_the_referee_changes_them():
    routes = [route for route in ROUTES if route.path.startswith("/api/house/")]
    assert [route.access for route in routes] == [Access.REFEREE] * 3


def test_each_change_can_be_tapped_twice_and_undone():
    first = save(PUSH, "Say sorry.")
    assert (save(PUSH, "Say sorry."), house.saved()) == (first, (first,))
    for _ in range(2):
        edited = save(PUSH, "Say pardon.", id=first.id)
    assert (edited.id, texts(house.deleted())) == (first.id, ["Say sorry."])
    for _ in range(2):
        ask(house.delete, {"id": first.id})
    assert (house.saved(), texts(house.deleted())) == ((), ["Say pardon.", "Say sorry."])
    for _ in range(2):
        assert ask(house.undelete, {"id": first.id}) == {"told": ["The house ruling is back."]}
    assert (house.saved(), texts(house.deleted())) == ((edited,), ["Say sorry."])


@pytest.mark.parametrize(
    ("data", "said"),
    [
        ({"about": PUSH, "text": " \n"}, "Write the house ruling"),
        ({"about": PUSH, "text": "x" * 501}, "500 characters at most"),
        ({"about": PUSH, "text": "a\0"}, "U\\+0000"),
        ({"about": "rule:none", "text": "x"}, "Choose the rule"),
        ({"about": "card:[1]", "text": "x"}, "Choose the rule"),
        ({"about": PUSH, "text": "x", "id": "gone"}, "no longer here"),
        ({"about": PUSH}, "lacks the field text"),
    ],
)
def test_a_bad_ruling_is_refused_with_its_cause(data, said):
    with pytest.raises(InputError, match=said):
        ask(house.save, data)
    assert house.saved() == ()


def test_at_the_limit_one_can_be_reworded_but_none_added(monkeypatch):
    monkeypatch.setattr(house_file, "MAX_RULINGS", 1)
    only = save(PUSH, "One.")
    with pytest.raises(InputError, match="at most"):
        save(PUSH, "Two.")
    save(PUSH, "Two.", id=only.id)
    assert texts(house.saved()) == ["Two."]


def test_a_file_of_version_1_opens(home):
    card = {"code": "A01", "kind": "assault", "title": "Sniper", "title_it": "Cecchino"}
    card |= {"effect": 2976901935, "in_my_box": False, "owner": ""}
    saved = [{"id": "a", "about": f"card:{json.dumps(card)}", "text": "Duck."}]
    (home / house_file.NAME).write_text(json.dumps({"version": 1, "saved": saved, "deleted": []}))
    (found,) = relevant(house.saved(), [], [SNIPER])
    assert (subject(found, EN), subject(found, IT)) == ("Sniper", "Cecchino")


def test_a_ruling_follows_its_card_to_other_decks_but_not_its_code():
    ruling = HouseRuling("a", about_card(SNIPER, DECK), "Duck.")
    for deck in (reinforcements().box, first_edition()):
        assert relevant([ruling], [], [deck.by_code["A01"]]) == [ruling]
    others = [{"title": "Catapult"}, {"effect": "special middle 9"}, {"code": ""}]
    assert relevant([ruling], [], [replace(SNIPER, **changes) for changes in others]) == []


def test_why_and_a_dispute_show_those_of_the_rules_cited_as_text():
    save(PUSH, "Say <b>sorry</b>.")
    save(SWAP, "Shake hands.")
    table = open_store().create(new_setup(["Ada", "Lev", "Gio"]))
    mover = open_store().load(table).table.line[0]
    open_store().submit(table, cmd.Move(mover, Direction.BACK, 1))
    ruled = ask(disputes.ruling, {"line": "A B _", "action": "A back 1"})["html"]
    for html in (why(table), ruled):
        assert "House ruling</span> <b>push</b>: Say &lt;b&gt;sorry&lt;/b&gt;." in html
        assert "Shake hands" not in html
        assert '<ol class="fl-steps">' in html


@pytest.mark.parametrize("code", ["A01", "M01", "Q05", "B03", "B06", "R30"])
def test_a_dispute_about_a_card_shows_its_ruling(code):
    deck = all_our_cards()
    for each in (code, "E07"):
        save(about_card(deck.by_code[each], deck), f"About {each}.")
    html = ask(disputes.ruling, links.to_address(trial(deck.by_code[code], deck)))["html"]
    assert f"About {code}." in html
    assert "About E07." not in html


def test_why_shows_that_of_a_card_learnt_in_my_box():
    table = open_store().create(new_setup(["Ada", "Lev", "Gio"]))
    own = cmd.OwnCard(Kind.ASSAULT, "Sniper", "special front 1 1", 1, "")
    ask(box_cards.save_card, {"card": {**own._asdict(), "kind": "assault"}}, table)
    box = open_box().own
    save(about_card(box.cards[0], box), "The published one.")
    save(about_card(SNIPER, DECK), "Our own one.")
    for command in (cmd.PlayOwn(own), cmd.Impact()):
        open_store().submit(table, command)
        assert "The published one." in why(table)
        assert "Our own one." not in why(table)


def test_why_in_a_dealt_game_shows_a_cards_ruling_only_once_the_card_is_shown():
    for code in ("M01", "M02", "M04", "E01", "A01"):
        save(about_card(DECK.by_code[code], DECK), f"About {code}.")
    hands = {"Ada": "M01 M04 E01", "Lev": "M02 M04 E01"}
    table = Sitting(placed("pp", "Ada _ Lev", hands, assaults=("A01",))).run()
    assert re.findall(r"About (\w+)", why(table.id)) == ["A01"]
    table.do(0, cmd.Lay(0, "M01"))
    assert not re.findall(r"About ([ME]\w+)", why(table.id))
    table.do(1, cmd.Play(1, "E01"))
    assert re.findall(r"About (\w+)", why(table.id)) == ["E01"]


def test_why_shows_those_of_the_ability_and_the_equipment_that_are_used():
    for code in ("B03", "L03", "Q05"):
        save(about_card(DECK.by_code[code], DECK), f"About {code}.")
    table = open_store().create(
        new_setup(["Ada", "Lev", "Gio"], rules=DECK.rules, characters=[0, 1, 2]), DECK
    )
    steps = [
        (cmd.Use(2, 0), ["B03", "L03"]),
        (cmd.Equip(0, 2, code="Q05"), ["Q05"]),
        (cmd.Use(0, 1), ["Q05"]),
    ]
    for command, shown in steps:
        open_store().submit(table, command)
        assert re.findall(r"About (\w+)", why(table)) == shown


def test_search_finds_one_by_its_words_its_rule_and_its_card():
    rulings = (
        HouseRuling("a", PUSH, "Whoever does it buys the biscuits."),
        HouseRuling("b", about_card(SNIPER, DECK), "He misses in round 1."),
    )
    queries = {"biscuit": "a", "can I shove?": "a", "cosa fa il cecchino": "b", "": "ab"}
    for query, ids in (queries | {"house rulings": "ab", "empty deck": ""}).items():
        found = find(query, DECK, EN, rulings)
        assert ("".join(sorted(each.id for each in found.house)), found.suggestions) == (ids, [])
    save(PUSH, rulings[0].text)
    assert "buys the biscuits" in ask(lookup.rules, {"q": "biscuits"})["html"]


def test_every_card_that_the_search_finds_can_be_drawn():
    mine = Deck("Mine", (replace(SNIPER, title="Catapult"),))
    table = open_store().create(new_setup(["Ada", "Lev"], rules=mine.rules), mine)
    found = ask(lookup.rules, {"q": "A01 R30"}, table)["cards"]
    assert [card["title"] for card in found] == ["Catapult", "Sniper", "Censored"]
    for card in found:
        query = {"code": card["code"]} | ({"lacking": "1"} if card["lacking"] else {})
        assert ask(lookup.card, query, table)[0].title == card["title"]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ('{"version": 1, "sav', "is damaged"),
        ('{"version": 1, "saved": [7], "deleted": []}', "is damaged"),
        ('{"version": 2}', "newer version"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_kept_and_stops_nothing(home, capsys, content, said):
    (home / house_file.NAME).write_text(content)
    with pytest.raises(StorageError, match=said):
        save(PUSH, "Say sorry.")
    assert (home / house_file.NAME).read_text() == content
    html = ask(lookup.rules, {"q": "push"})["html"]
    assert said in html
    assert "all shift by one" in html
    assert main(["rule", "A B _", "A back 1"]) == 0
    assert said in capsys.readouterr().err


def test_a_backup_restores_them(home):
    ruling, backups = save(PUSH, "Say sorry."), FileBackups(home)
    backups.make()
    (home / house_file.NAME).write_text("{")
    assert backups.restore() == ([house_file.NAME], [])
    assert house.saved() == (ruling,)


def test_moving_everything_merges_them(home, tmp_path, monkeypatch):
    def packed():
        return b"".join(export_everything.pack(open_store(), []))

    def unpack(content):
        done = import_everything.unpack(open_store(), io.BytesIO(content))
        assert done.spare_files == []
        return done.files

    one, both, gone = (save(PUSH, text) for text in ("One edits.", "Both edit.", "Deleted."))
    first = packed()
    save(PUSH, "One has edited.", id=one.id)
    save(PUSH, "Edited there.", id=both.id)
    save(SWAP, "Typed on both.")
    second = packed()

    monkeypatch.setenv("FRONTLINE_HOME", str(tmp_path))
    unpack(first)
    save(PUSH, "Edited here.", id=both.id)
    save(SWAP, "Typed on both.")
    ask(house.delete, {"id": gone.id})
    assert (unpack(second), unpack(second), unpack(first)) == ([house_file.NAME], [], [])
    merged = ["One has edited.", "Edited here.", "Typed on both.", "Edited there."]
    assert texts(house.saved()) == merged
    assert sorted(texts(house.deleted())) == ["Both edit.", "Deleted.", "One edits."]
    assert len({each.id for each in (*house.saved(), *house.deleted())}) == 7


def words_in(pdf):
    pages = pypdfium2.PdfDocument(pdf)
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pages).split())


def test_the_printed_rules_have_them_as_text(tmp_path, capsys):
    save(PUSH, "Say **sorry** <b>twice</b>.")
    save(about_card(SNIPER, DECK), "He misses 猫.")
    save(about_card(replace(SNIPER, title="Catapult"), Deck("Mine", ())), "Another deck's.")
    assert main(["print", "--parts", "rules,booklet", "--out", str(tmp_path)]) == 0
    assert "about Sniper has characters that the font lacks" in capsys.readouterr().out
    for name in ("rules.pdf", "booklet.pdf"):
        text = words_in((tmp_path / name).read_bytes())
        assert "House ruling · push Say **sorry** <b>twice</b>." in text
        assert "House ruling · Sniper He misses" in text
        assert "Catapult" not in text
    # The pocket edition's PDFs are made like this, and must not hold their builder's rulings.
    assert "sorry" not in words_in(Job(DECK, PrintOptions(), EN).pdf("rules"))


def test_the_command_line_names_those_that_apply(capsys):
    save(PUSH, "Say sorry.")
    save(SWAP, "Shake hands.")
    assert main(["rule", "A B _", "A back 1"]) == 0
    assert capsys.readouterr().out.endswith("Result: _ A B\nHouse ruling (push): Say sorry.\n")
