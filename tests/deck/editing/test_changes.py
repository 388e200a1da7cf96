"""The effect builder, and changes to a card."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from companion.deck.box import Draft
from companion.deck.builtin import builtin_deck
from companion.deck.editing import builder, changes, framing
from companion.deck.library.export import to_csv
from companion.deck.model import Deck, Kind
from companion.errors import InputError
from companion.rules.effects.vocabulary import PLAYED_KINDS, Anchor, Effect, Verb, Who
from companion.rules.formats.phrases import parse_effect
from companion.rules.formats.spelling import spell_effect
from companion.rules.table.targets import Shape
from printables.cards.art import ART_ASPECT
from printables.drawing.icon_search import find_icons
from tests.deck.samples import MINE, draft, flag, saved


def lists(effect, kind):
    parts = range(len(effect.clauses))
    return [choice for index in parts for choice in builder.choices(effect, index, kind).values()]


def test_the_builder_opens_every_effect_of_ours_unchanged():
    for card in builtin_deck().of_kind(*PLAYED_KINDS):
        for choice in lists(card.parsed, card.kind):
            assert choice.outcomes[choice.chosen] == card.parsed, card.effect


@settings(max_examples=15)
@given(st.sampled_from(PLAYED_KINDS), st.data())
def test_whatever_is_chosen_is_sound_and_opens_unchanged(kind, data):
    effect = Effect()
    for _ in range(4):
        effect = builder.extended(effect, kind) or effect
        found = lists(effect, kind)
        assert all(choice.outcomes[choice.chosen] == effect for choice in found)
        outcomes = data.draw(st.sampled_from(found)).outcomes
        effect = data.draw(st.sampled_from(list(outcomes.values())))
        assert parse_effect(spell_effect(effect), kind) == effect


def test_the_builder_offers_the_whole_vocabulary():
    starts = {
        Kind.ASSAULT: "linear middle back 2; everyone back 1",
        Kind.EQUIPMENT: "when pushed: other back 1; self swap other; target turn",
        Kind.ABILITY: "self heal 1",
        Kind.EVENT: "when event: self heal 1",
    }
    offered = {
        option
        for kind, phrase in starts.items()
        for choice in lists(parse_effect(phrase, kind), kind)
        for option in choice.outcomes
    }
    assert offered >= {*Who, *Verb, *Shape, *Anchor, "target", "targets", -1, 12}


def test_a_part_that_loses_its_meaning_is_mended():
    effect = parse_effect("first back 1; they heal 2", Kind.EVENT)
    assert spell_effect(builder.without(effect, 0, Kind.EVENT)) == "other heal 2"
    changed, code = changes.change_card(MINE, "X1", "kind", Kind.EVENT)
    assert changed.own.by_code[code].effect == "other back 1"


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [
        ("title", " ", "needs a title"),
        ("code", "x2", "already the code of “Tea”"),
        ("effect", "self foward 1", "did you mean forward"),
        ("count", 0, "from 1 to"),
    ],
)
def test_a_bad_change_is_refused(field, value, cause):
    with pytest.raises(InputError, match=cause):
        changes.change_card(MINE, "X1", field, value)


def test_one_of_our_cards_can_be_changed_left_out_and_brought_back():
    empty, ours = Draft(Deck("Mine", ()), True), builtin_deck().of_kind(Kind.EVENT)[0]
    changed, _ = changes.change_card(empty, ours.code, "title", "Mine")
    assert changed.box.by_code[ours.code].title == "Mine"
    assert [c.code for c in changes.editable(changed)] == list(builtin_deck().by_code)
    assert changes.remove_card(changed, ours.code) == empty
    without = changes.remove_card(empty, ours.code)
    assert ours.code not in draft(to_csv(without)).box.by_code
    assert changes.set_extends(without, False).own.cards == ()


def test_two_pictures_of_one_name_stay_apart():
    first, second = saved(flag((9, 9))), saved(flag((8, 8)))
    both = changes.set_picture(MINE, "X1", "image.jpg", first)
    both = changes.set_picture(both, "X2", "../image.jpg", second)
    assert [both.own.images[card.image] for card in both.own.cards] == [first, second]
    assert draft(to_csv(both)) == both
    assert list(changes.remove_card(both, "X1").own.images.values()) == [second]


def test_icons_are_found_by_word_and_despite_a_slip():
    assert find_icons("Bomb")[0] == "bomb"
    assert "hard-hat" in find_icons("hat hard")
    assert "shield" in find_icons("sheild")


def test_an_effect_stays_through_a_kind_that_plays_none():
    changed = MINE
    for kind in (Kind.HEALTH, Kind.LINE, Kind.ABILITY, Kind.EQUIPMENT):
        changed, _ = changes.change_card(changed, "X1", "kind", kind)
    assert changed.own.cards == MINE.own.cards


def test_a_copied_card_never_prints_the_italian_of_other_words():
    mine, ours = Draft(Deck("Mine", ()), True), builtin_deck().of_kind(Kind.EVENT)[0]
    mine, code = changes.duplicate(mine, ours.code, "Copy")
    assert (mine.own.cards[0].title_it, mine.own.cards[0].flavour_it) == ("", ours.flavour_it)
    mine, _ = changes.change_card(mine, code, "flavour", "Other words.")
    assert mine.own.cards[0].flavour_it == ""
    for field, value in (("title_it", "Tè"), ("title", "Tea")):
        mine, _ = changes.change_card(mine, code, field, value)
    assert mine.own.cards[0].title_it == "Tè"


@pytest.mark.parametrize("size", [(800, 300), (300, 800)])
def test_the_crop_preview_lights_the_art_window(size):
    shown = framing.outlined(Image.new("RGB", size, "white"), framing.Frame(), 800, ART_ASPECT)
    left, top, right, bottom = shown.getchannel("R").point(lambda red: red > 128).getbbox()
    assert (right - left) / (bottom - top) == pytest.approx(ART_ASPECT, abs=0.02)
    assert (left + right, top + bottom) == size
