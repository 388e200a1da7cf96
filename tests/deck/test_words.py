"""The words that Standard Issue does without: on cards, in the editor, on the desk, in print."""

import pytest

from companion.deck import wording
from companion.deck.builtin import builtin_deck
from companion.deck.diagram import diagram
from companion.deck.editing import builder
from companion.deck.importing.sentences import phrase_for
from companion.deck.model import Card, Kind
from companion.deck.rebus import rebus
from companion.deck.verb_words import verb_words
from companion.explain.manual import book, reasons
from companion.explain.rulings import links
from companion.explain.rulings.dispute import taken, typed
from companion.explain.rulings.verdict import verdict
from companion.explain.story.words import OPTIONAL
from companion.locale import translator
from companion.printing.proof import Proofreader
from companion.rules.commands import Play
from companion.rules.effects.vocabulary import Condition, State, Verb
from companion.rules.formats.phrases import parse_effect
from companion.rules.formats.spelling import spell_effect
from companion.rules.table.setup import new_setup
from companion.rules.table.state import start
from printables.drawing.icon_files import has_icon
from tests.playtest.decks import with_cards
from tests.words import CARDS, WORDY

EN, IT = translator("en"), translator("it")
each_card = pytest.mark.parametrize("card", CARDS, ids=lambda card: card.effect)


@pytest.mark.parametrize(
    ("effect", "text"),
    [
        (
            "other chooses; they damage 2 or self heal 2",
            "Another comrade must choose: lose 2 HP, or this card's player regains 2 HP.",
        ),
        (
            "first damage 1 or first discard 2",
            "The frontmost comrade either loses 1 HP, or discards 2 cards.",
        ),
        (
            "other back up to 2; they damage 1 unless they last",
            "Move another comrade back up to 2. That comrade loses 1 HP, unless they are rearmost.",
        ),
    ],
)
def test_wording(effect, text):
    assert wording.rules_text(Card(Kind.EVENT, "", effect=effect), EN) == text


@each_card
def test_a_card_prints_with_a_diagram_and_its_words_read_back(card):
    assert diagram(card) or rebus(card.parsed)
    assert not Proofreader(WORDY, EN).faults(card)
    for tr in (EN, IT):
        read = phrase_for(wording.rules_text(card, tr), card.kind)
        assert read == card.effect.replace("they stop", "rival stop")  # Both print the same.


def test_diagrams():
    def strip(kind, effect):
        return diagram(Card(kind, "", effect=effect))

    assert [c.damage for c in strip(Kind.ASSAULT, "piercing front 1 back 3")] == [3, 2, 1, 0, 0]
    assert sum(cell.goal for cell in strip(Kind.EVENT, "self back up to 3")) == 3
    assert not strip(Kind.EVENT, "self back 1 or self heal 1")
    assert all(has_icon(verb_words(verb).icon) for verb in Verb)
    assert not any(rebus(card.parsed) for card in builtin_deck().cards)


@each_card
def test_the_editor_opens_a_card_unchanged_and_can_remove_any_part(card):
    effect = card.parsed
    for index in range(len(effect.clauses)):
        for choice in builder.choices(effect, index, card.kind).values():
            assert choice.outcomes[choice.chosen] == effect
        shorter = builder.without(effect, index, card.kind)
        assert parse_effect(spell_effect(shorter), card.kind) == shorter


@pytest.mark.parametrize(
    ("index", "name", "option", "phrase"),
    [
        (0, "up_to", True, "self back up to 2; self heal 1"),
        (1, "joining", True, "self back 1 or self heal 1"),
        (1, "condition", Condition(State.LAST), "self back 1; self heal 1 if self last"),
        (1, "verb", Verb.STEAL, "self back 1; other steal"),
        (1, "verb", Verb.REVERSE, "self back 1; everyone reverse"),
        (1, "verb", Verb.CHOOSES, "self back 1; other chooses; they damage 2 or they discard 2"),
    ],
)
def test_the_editor_builds_each_in_one_choice(index, name, option, phrase):
    lists = builder.choices(parse_effect("self back 1; self heal 1", Kind.EVENT), index, Kind.EVENT)
    assert spell_effect(lists[name].outcomes[option]) == phrase


def on_the_desk(code, *picks):
    table = start(new_setup(["Ada", "Lev", "Gio"], order=(0, 1, 2), rules=WORDY.rules))
    return taken(table, WORDY)._replace(action=Play(0, code), picks=picks)


@each_card
def test_the_desk_rules_on_a_card_and_its_link_says_the_same(card):
    dispute = on_the_desk(card.code)
    while len((ruled := verdict(dispute, EN)).choices) > len(dispute.picks):
        dispute = dispute._replace(picks=(*dispute.picks, max(ruled.choices[-1].options)))
    assert set(OPTIONAL) & {why for step in ruled.steps for why in step.reasons} or (
        card.effect == "when pushed: pusher steal"  # Nobody has anything to steal.
    )
    assert verdict(links.from_address(links.to_address(dispute)), EN).steps == ruled.steps


def test_the_desk_says_whose_choice_it_is():
    assert verdict(on_the_desk("WMA5", 1), EN).choices[-1] == (
        "Lev chooses: Which of the two?",
        {0: "Lose 2 HP", 1: "Discard 2 cards"},
    )


def test_a_piercing_shot_can_be_typed():
    dispute = typed("Ada Lev _ Gio Mia", "piercing 1 back 3")
    assert "Ada for 3, Lev for 2 and Gio for 1" in verdict(dispute, EN).steps[-1].text
    assert links.to_address(dispute)["action"] == "piercing 1 back 3"


def test_only_the_rules_of_a_deck_with_signs_explain_them():
    assert "A row of signs" in str(book.chapters(EN, WORDY))
    assert "A row of signs" not in str(book.chapters(EN, builtin_deck()))


def test_no_two_readings_share_a_name_in_italian():
    names = [translator("it")(reason.name) for reason in reasons.REASONS]
    assert len(set(names)) == len(names)


def test_a_decks_rules_hold_only_the_readings_that_it_needs():
    def printed(deck):
        return [p for chapter in book.chapters(EN, deck) for p in chapter.parts if p in OPTIONAL]

    assert printed(builtin_deck()) == []
    assert printed(with_cards(Card(Kind.EVENT, "X", 1, "X1", "other steal"))) == [reasons.STEALING]
    assert printed(WORDY) == printed(None) == list(OPTIONAL)
    assert {reason.source for reason in OPTIONAL} == {reasons.Authority.READING}
