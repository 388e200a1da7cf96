"""A table opens as it was saved, although its cards could no longer be typed that way."""

import json
from dataclasses import replace

import pytest

from companion.deck import wording
from companion.deck.builtin import builtin_deck
from companion.deck.diagram import diagram
from companion.deck.model import Card, Kind
from companion.errors import NotationError
from companion.explain.rulings import links
from companion.explain.rulings.dispute import trial
from companion.explain.rulings.verdict import verdict
from companion.explain.story.narrate import narrate
from companion.locale import translator
from companion.rules import commands as cmd
from companion.rules.formats import phrases
from companion.rules.table.setup import new_setup
from companion.service.views.table import table_view
from companion.store.errors import ExportError
from companion.store.transfer import game_export
from tests.store.playing import NAMES, added_again

EN = translator()
CARDS = (
    Card(Kind.ASSAULT, "Big Bertha", code="X1", effect="esplosivo front 2 12/1"),
    Card(Kind.EVENT, "Dustbin Lid", code="X2", effect="Another armor 12."),
)


@pytest.fixture
def table_id(store):
    deck = replace(builtin_deck(), cards=(*builtin_deck().cards, *CARDS))
    table_id = store.create(new_setup(NAMES, rules=deck.rules), deck)
    for command in (cmd.Announce("X1"), cmd.Play(0, "X2")):
        store.submit(table_id, command)
    return table_id


@pytest.fixture
def tighten(monkeypatch):
    def stricter():
        monkeypatch.setattr(phrases, "MAX_AMOUNT", 11)
        monkeypatch.setattr(phrases, "SYNONYMS", {})
        phrases.parse_effect.cache_clear()
        for card in CARDS:
            with pytest.raises(NotationError):
                phrases.parse_effect(card.effect, card.kind)

    yield stricter
    phrases.parse_effect.cache_clear()


def seen(store, table_id):
    saved = store.load(table_id)
    deck = saved.deck
    return [
        saved.table,
        deck,
        {**table_view(saved, EN), "id": None, "revision": None},
        [narrate(step.before, step.events, deck, EN) for step in store.history(table_id)],
        [(wording.rules_text(card, EN), wording.badge(card), diagram(card)) for card in deck.cards],
        store.export(table_id),
    ]


def test_it_loads_and_plays_on(store, reopen, table_id, tighten):
    before = seen(store, table_id)
    tighten()
    later = reopen()
    assert seen(later, table_id) == before
    assert later.submit(later.fork(table_id), cmd.Choose(1)).table.armour[1] == 12


def test_its_export_imports_and_shares_the_stored_deck(store, reopen, table_id, tighten):
    before, export = seen(store, table_id), store.export(table_id)
    tighten()
    later = reopen()
    assert seen(later, added_again(later, export)) == before
    with later.database.reading() as db:
        assert db.execute("SELECT count(*) FROM decks").fetchone()[0] == 1


def test_a_link_to_its_card_opens(store, table_id, tighten):
    dispute = trial(CARDS[1], store.load(table_id).deck)
    address, before = links.to_address(dispute), verdict(dispute, EN)
    tighten()
    assert verdict(links.from_address(address), EN).steps == before.steps


@pytest.mark.parametrize(
    ("code", "effect"),
    [
        ("X2", "dance wildly"),
        ("X2", "self turn"),
        ("X2", "self forward"),
        ("X2", "self forward 999999999"),
        ("X2", "target heal 1"),
        ("X2", 7),
        ("X1", "ahead heal 1"),
        ("X1", "first move 1"),
        ("X1", "special gap -3"),
        ("X1", "; ".join(["special gap 1"] * 5)),
    ],
)
def test_an_export_with_a_nonsense_effect_is_refused(store, table_id, code, effect):
    data = json.loads(store.export(table_id))
    next(rule for rule in data["setup"]["rules"] if rule["code"] == code)["effect"] = effect
    with pytest.raises(ExportError, match="wrong at setup"):
        store.import_(game_export.to_text(data).encode())


def test_an_export_with_nonsense_on_a_card_outside_its_set_up_is_refused(store, table_id):
    data = json.loads(store.export(table_id))
    data["deck"]["cards"].append({"kind": "event", "title": "Jig", "code": "X3", "effect": "dance"})
    with pytest.raises(ExportError, match="wrong at deck"):
        store.import_(game_export.to_text(data).encode())
