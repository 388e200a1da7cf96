"""The built-in expansion: its cards, and its name beside the user's decks."""

import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pypdfium2
import pytest

from companion.cli.main import main
from companion.deck import advice, builtin
from companion.deck.builtin import builtin_deck
from companion.deck.importing.files import read_deck
from companion.deck.library import recycle_bin, saved_decks, saved_file, shelf
from companion.deck.library.export import FORMATS
from companion.deck.model import Kind
from companion.errors import InputError
from companion.explain.rulings import dispute
from companion.explain.rulings.verdict import verdict
from companion.locale import translator
from companion.printing.proof import Proofreader
from companion.printing.selection import own_cards
from companion.service.play import lookup
from companion.service.request import REFEREE, Request
from companion.service.setup import form
from companion.store.tables import open_store
from printables.drawing.icon_files import icon_svg
from tests.deck.samples import MINE

DRAFT = shelf.reinforcements()
NEW = own_cards(DRAFT)
ITALIAN = translator("it")


def saved_by_an_earlier_version(name):
    draft = MINE.named(name)
    shelf.folder().mkdir(parents=True, exist_ok=True)
    shelf.path_of(name).write_bytes(saved_file.dump(draft))
    return draft


def test_what_is_on_paper_never_changes():
    printed = Path(__file__).with_name("reinforcements.txt").read_text("utf-8").splitlines()
    fields = ("code", "kind", "count", "character", "durability", "effect")
    rows = ([getattr(card, name) for name in fields] for card in DRAFT.own.cards)
    assert [
        " ".join(str(each) for each in row if each not in ("", None)) for row in rows
    ] == printed


def test_ten_veterans_replace_the_first_abilities_and_35_cards_join_the_piles():
    assert sum(card.count for card in NEW) == 45
    assert len({card.parsed for card in NEW if card.kind is not Kind.ABILITY}) >= 25
    assert not {card.code for card in NEW} & set(builtin_deck().by_code)
    for now, before in zip(DRAFT.box.characters, builtin_deck().characters, strict=True):
        assert (now.line.code, now.colour) == (before.line.code, before.colour)
        assert now.ability in NEW and now.ability.icon == now.line.icon
    assert advice.cast_warnings(DRAFT.box, translator()) == []


def test_every_card_is_its_own_in_both_languages():
    cards = builtin.all_our_cards().cards
    for field in ("title", "title_it", "flavour", "flavour_it"):
        uses = Counter(getattr(card, field) for card in cards)
        assert [c.code for c in NEW if uses[getattr(c, field)] > 1 or not getattr(c, field)] == []
    emblems = [icon_svg(card.icon) for card in cards if card.kind is not Kind.ABILITY]
    assert None not in emblems and len(set(emblems)) == len(emblems)
    assert not {(c.kind, c.parsed) for c in NEW} & {
        (c.kind, c.parsed) for c in builtin_deck().cards
    }


@pytest.mark.parametrize(
    "words",
    [
        "steal",
        "when event",
        "up to",
        " or ",
        " if ",
        "piercing",
        "round starts",
        "reverse",
        "chooses",
    ],
)
def test_it_uses_every_new_word(words):
    assert any(words in card.effect for card in NEW)


@pytest.mark.parametrize("tr", [translator(), ITALIAN], ids=["en", "it"])
def test_every_card_prints_well_and_has_a_ruling(tr):
    reader = Proofreader(DRAFT.box, tr)
    assert [card.code for card in NEW if reader.faults(card)] == []
    for card in NEW:
        assert verdict(dispute.trial(card, DRAFT.box), tr)


@pytest.mark.parametrize("suffix", FORMATS)
def test_it_is_a_deck_that_a_maker_could_have_made(suffix):
    draft = read_deck(FORMATS[suffix](DRAFT), f"deck.{suffix}").sound("deck")
    assert (draft.extends, draft.box.cards) == (True, DRAFT.box.cards)


@pytest.mark.parametrize("name", ["Reinforcements", "REINFORCEMENTS", "rinforzi"])
def test_any_case_and_language_names_it_and_no_new_deck_can(name, capsys):
    assert main(["table", "new", "Ada", "Lev", "--deck", name]) == 0
    assert open_store().load(capsys.readouterr().out.strip()).deck.cards == DRAFT.box.cards
    assert saved_decks.known_as(name) == "Reinforcements"
    with pytest.raises(InputError, match="built-in"):
        saved_decks.save_deck(MINE.named(name))
    assert saved_decks.add_deck(DRAFT, name) == f"{name} 2"


@pytest.mark.parametrize("name", ["Reinforcements", "Rinforzi"])
def test_a_deck_that_already_has_its_name_keeps_it(name):
    theirs = saved_by_an_earlier_version(name)
    assert saved_decks.open_draft(name.upper()) == theirs
    names = saved_decks.choices()
    assert names == ["Standard Issue", "Reinforcements (built-in)", "Starter", name]
    assert [shelf.title(each, ITALIAN) for each in names[1:]] == [
        "Rinforzi (inclusi)",
        "Starter",
        name,
    ]
    offered = form.choices(REFEREE, Request())["expansion"]
    assert saved_decks.open_deck(offered).cards == DRAFT.box.cards

    edited = replace(theirs, extends=not theirs.extends)
    saved_decks.save_deck(edited)
    recycle_bin.delete_deck(name)
    assert saved_decks.choices() == ["Standard Issue", "Reinforcements", "Starter"]
    back = recycle_bin.restore_deck(recycle_bin.deleted_decks()[0])
    assert saved_decks.open_draft(back) == edited.named(f"{name} 2")


def test_it_prints_on_five_sheets_and_its_leaflet_says_what_to_take_out(tmp_path, capsys):
    options = ["--deck", "reinforcements", "--own-cards"]
    assert main(["print", "--out", str(tmp_path), *options]) == 0
    told = capsys.readouterr()
    assert "Cards: 45. Sheets: 6," in told.out and not told.err
    (page,) = pypdfium2.PdfDocument(tmp_path / "leaflet.pdf")
    text = " ".join(page.get_textpage().get_text_range().split())
    gone = [card for card in DRAFT.own.cards if not card.count]
    assert all(f"{card.code} {card.title}" in text for card in (*gone, *NEW))


def test_bots_play_it(capsys):
    assert main(["playtest", "--deck", "Rinforzi", "--games", "10", "--jobs", "1", "--json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["deck"], report["left_out"], report["warnings"]) == ("Reinforcements", [], [])


def test_with_no_table_the_search_and_the_desk_know_its_cards():
    found = lookup.rules(REFEREE, Request(data={"q": "Censored"}))
    assert [card["title"] for card in found["cards"]] == ["Censored"]
    assert {"B01", "R01"} <= set(dispute.typed("A B _").deck.by_code)
