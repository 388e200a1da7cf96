"""Finding rules and cards in either language."""

import pytest

from companion.deck.builtin import builtin_deck
from companion.deck.model import Card, Deck, Kind
from companion.explain.reasons import REASONS
from companion.explain.search import find_cards, find_rules
from companion.locale import translator

DECK = builtin_deck()
EN, IT = translator("en"), translator("it")


@pytest.mark.parametrize("viewer", [EN, IT], ids=["en", "it"])
def test_every_rule_is_near_the_top_for_its_name_in_either_language(viewer):
    for reason in REASONS:
        for tr in (EN, IT):
            assert reason in [found.parts[0] for found in find_rules(tr(reason.name), viewer)[:3]]


@pytest.mark.parametrize(
    ("query", "code"),
    [("PUSHED", "push"), ("spinte", "push"), ("armor", "armour"), ("lineare incoming", "linear")],
)
def test_other_forms_of_a_word(query, code):
    assert find_rules(query, EN)[0].parts[0].code == code


TERMS = (
    "compagno Kommissario avanti indietro PS personaggio abilita salute Iniziativa Assalto! "
    "esplosivo manovra equipaggiamento durata evento bersaglio turno scarti Incoming"
)


@pytest.mark.parametrize("term", TERMS.split())
def test_the_rulebooks_terms_find_rules(term):
    assert find_rules(term, EN)


def test_every_card_by_code_and_by_either_title():
    for card in DECK.cards:
        assert find_cards(card.code.lower(), DECK)[0] == card
        assert card in find_cards(card.title, DECK)[:3]
        assert card in find_cards(card.title_it, DECK)[:3]


def test_incoming_finds_the_assaults():
    assert set(find_cards("Incoming", DECK)) >= set(DECK.of_kind(Kind.ASSAULT))


def test_accents_and_case_do_not_matter():
    deck = Deck(
        "d", (Card(Kind.EVENT, "Perché Straße", code="E1"), Card(Kind.EVENT, "X", code="E2"))
    )
    for query in ("perche", "PERCHÈ", "perche\u0301", "strasse"):
        assert find_cards(query, deck) == [deck.cards[0]]


@pytest.mark.parametrize("query", ["zzzz", ".*", "push zzzz", "(" * 9000])
def test_nonsense_finds_nothing(query):
    assert find_rules(query, EN) == find_cards(query, DECK) == []
