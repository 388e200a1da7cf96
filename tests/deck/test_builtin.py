from collections import Counter

import pytest

from companion.deck import wording
from companion.deck.builtin import builtin_deck
from companion.deck.diagram import diagram
from companion.deck.model import BOX, Card, Kind
from companion.locale import translator
from companion.printing.design import Designer
from companion.rules.effects.vocabulary import ACTION_KINDS
from printables.drawing.icon_files import has_icon, icon_svg, is_portrait

DECK = builtin_deck()


def test_it_has_the_counts_of_the_box():
    counts = Counter()
    for card in DECK.cards:
        counts[card.kind] += card.count
    assert counts == BOX
    assert counts.total() == 163
    assert len(DECK.by_code) == len(DECK.cards)


def test_sixty_designs_and_ten_abilities_all_differ():
    assert len({card.parsed for card in DECK.of_kind(Kind.ASSAULT, *ACTION_KINDS)}) >= 60
    assert len({character.ability.parsed for character in DECK.characters}) == 10
    assert all(rule.effect.clauses for rule in DECK.rules)


def test_every_card_has_an_emblem_and_both_languages():
    for card in DECK.cards:
        assert has_icon(card.icon) and card.flavour and card.title_it and card.flavour_it, card


def test_no_emblem_is_used_twice_and_an_ability_shows_its_characters_face():
    drawn = Counter(icon_svg(card.icon) for card in DECK.cards if card.kind is not Kind.ABILITY)
    backs = {Designer(DECK, translator()).back(kind).icon for kind in set(Kind) - {Kind.TARGET}}
    drawn.update(map(icon_svg, backs))
    assert [card.code for card in DECK.cards if drawn[icon_svg(card.icon)] > 1] == []
    assert all(is_portrait(card.icon) for card in DECK.of_kind(Kind.LINE))
    assert all(each.ability.icon == each.line.icon for each in DECK.characters)


@pytest.mark.parametrize(
    ("kind", "effect", "badge", "english", "italian"),
    [
        (
            "manoeuvre",
            "other forward 2",
            "‹2",
            "Move another comrade forward 2.",
            "Sposta un altro compagno avanti di 2.",
        ),
        (
            "assault",
            "explosive rear 1 3 1",
            "3/1",
            "Target the last position: 3 damage there and 1 on each side.",
            "Bersaglia l'ultima posizione: 3 danni lì e 1 su ogni lato.",
        ),
        (
            "equipment",
            "when pushed, once a round: pusher damage 1; self draw 2",
            "1",
            "Once a round, when you are pushed: whoever pushed you loses 1 HP. Draw 2 cards.",
            "Una volta per turno, quando ti spingono: chi ti ha spinto perde 1 PS. Pesca 2 carte.",
        ),
    ],
)
def test_text_is_made_from_the_effect(kind, effect, badge, english, italian):
    card = Card(Kind(kind), "Title", effect=effect)
    assert wording.badge(card) == badge
    assert wording.rules_text(card, translator("en")) == english
    assert wording.rules_text(card, translator("it")) == italian


def test_a_cards_own_text_stays_as_written():
    card = Card(Kind.EVENT, "Title", effect="heal 1", text="**x** {y} <b>")
    assert wording.rules_spans(card, translator("it")) == (("**x** {y} <b>", False),)


@pytest.mark.parametrize(
    ("kind", "effect", "strip"),
    [
        ("assault", "explosive rear 2 3 1", ". . 1 3 1"),
        ("assault", "linear front 1 back 2", "2> > > > >"),
        ("assault", "linear gap forward 2; linear gap back 2", "< < 2<> > >"),
        ("assault", "strongest damage 2", ""),
        ("manoeuvre", "self move 1", ". < you > ."),
    ],
)
def test_diagrams_are_made_from_the_effect(kind, effect, strip):
    def draw(cell):
        arrows = "".join("<" if way == "forward" else ">" for way in cell.arrows)
        return f"{cell.damage or ''}{arrows}" or cell.mark or "."

    assert " ".join(map(draw, diagram(Card(Kind(kind), "Title", effect=effect)))) == strip
