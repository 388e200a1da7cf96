"""Starter: its cards, its name beside a saved deck's, and the length of its games."""

from dataclasses import replace

import pytest

from companion.deck.builtin import builtin_deck, starter_deck
from companion.deck.library import saved_decks, saved_file, shelf
from companion.deck.model import Kind
from companion.errors import RefusedError
from companion.playtest.report import playtest
from companion.rules.effects.vocabulary import ACTION_KINDS
from companion.rules.table.deal import HAND
from tests.deck.samples import MINE

ON_PAPER = (
    "L04 L05 L06 L08 L10 L11 B04 B05 B06 B08 B10 H01:5 I01 T01:2 M01 M02 M03 M04 M05 M06 M07:2 "
    "M08:2 M10 M11 M13 M16 M17 M18 M19 M20 M21 Q02 Q04 Q05 E01 E02 E03 E04 E05 E07 E10 E12 "
    "A01 A02 A03 A04 A06 A07 A08 A09 A13"
)


def test_the_cards_that_people_have_cut_out_never_change():
    cards = saved_decks.open_deck("Starter").cards
    assert [c.code + f":{c.count}" * (c.count > 1) for c in cards] == ON_PAPER.split()
    for card in cards:
        ours = builtin_deck().spelt_out().by_code[card.code]
        assert card.count <= ours.count
        assert replace(card, count=ours.count) == ours


def test_it_has_five_hands_and_a_target_for_every_shot():
    deck = starter_deck()
    assert sum(card.count for card in deck.of_kind(*ACTION_KINDS)) >= 6 * HAND
    shots = max(len(card.parsed.shots) for card in deck.of_kind(Kind.ASSAULT))
    assert shots <= deck.by_code["T01"].count


def test_a_sixth_player_is_refused():
    with pytest.raises(RefusedError, match="only 5"):
        playtest(starter_deck(), 6, 1, 1, jobs=1)


@pytest.mark.parametrize("players", [2, 5])
def test_simulated_games_last_7_to_15_rounds(players):
    assert 7 <= playtest(starter_deck(), players, 20, 5, jobs=1).median.value <= 15


def test_a_deck_saved_as_starter_keeps_its_name():
    shelf.folder().mkdir(parents=True)
    shelf.path_of("Starter").write_bytes(saved_file.dump(MINE.named("Starter")))
    assert saved_decks.choices()[2:] == ["Starter (built-in)", "Starter"]
    assert saved_decks.open_draft("starter").own.cards == MINE.own.cards
    assert saved_decks.open_deck("Starter (built-in)").cards == starter_deck().cards
    saved_decks.save_deck(MINE.named("Starter").with_cards(MINE.own.cards[:1]))
    assert len(saved_decks.open_draft("Starter").own.cards) == 1


def test_a_copy_keeps_the_five_characters():
    copy = saved_decks.open_deck(saved_decks.add_deck(shelf.starter(), "Starter"))
    assert copy.characters == starter_deck().characters
