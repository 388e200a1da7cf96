"""Characters keep their abilities and colours, and a small box seats few players."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.deck import advice
from companion.deck.box import Draft, box_of_version_1, settled, with_codes
from companion.deck.builtin import builtin_deck
from companion.deck.editing import cast, changes
from companion.deck.library import saved_file
from companion.deck.library.export import FORMATS
from companion.deck.model import NOBODY, Card, Deck, Kind
from companion.errors import InputError
from companion.locale import translator
from companion.playtest.lab import Bots, Trial
from companion.rules import commands as cmd
from companion.rules.decide import resolve
from companion.rules.formats import codec
from companion.rules.table.setup import new_setup
from companion.rules.table.state import rematch, start
from companion.service.setup.seating import Plan, Player, Seating
from tests.deck.samples import draft

OURS = builtin_deck()
EXTENSION, COPY = Draft(Deck("Mine", ()), True), Draft(OURS).named("Mine")
CAST = [card for card in OURS.cards if card.kind in (Kind.LINE, Kind.ABILITY)]


def pairs(deck):
    return {c.line.code: (c.ability and c.ability.code, c.colour) for c in deck.characters}


def warnings(mine):
    return " ".join(map(str, advice.cast_warnings(mine.box, translator())))


def change(mine, code, field, value):
    return changes.change_card(mine, code, field, value)[0]


@st.composite
def old_drafts(draw):
    """With namesakes of ours, our codes on other kinds, and cards of ours left out."""
    extends, cards = draw(st.booleans()), []
    pool = [*CAST, *OURS.of_kind(Kind.HEALTH, Kind.TARGET)]
    for ours in draw(st.lists(st.sampled_from(pool), max_size=14, unique=True)):
        ways = [ours, replace(ours, code=""), Card(ours.kind, f"New {len(cards)}")]
        ways += [Card(draw(st.sampled_from([Kind.LINE, Kind.ABILITY])), "Other", code=ours.code)]
        cards.append(draw(st.sampled_from(ways + [replace(ours, count=0)] * 2 * extends)))
    return Draft(Deck("Old", tuple(with_codes(cards))), extends)


@given(old_drafts())
def test_a_stored_deck_keeps_its_cards_pairs_and_colours(old):
    stored = json.dumps(old.own.to_data() | saved_file.settings(old)).encode()
    opened, printed = saved_file.load(stored), box_of_version_1(old).spelt_out()
    for mine in (opened, settled(opened), saved_file.load(saved_file.dump(settled(opened)))):
        assert mine.box.spelt_out().by_code == printed.by_code


def test_version_1_without_the_miner_still_has_the_box_that_was_printed():
    data = Deck("Old", (replace(OURS.by_code["L03"], count=0),)).to_data() | {"extends": "builtin"}
    found = pairs(saved_file.load(json.dumps(data).encode()).box)
    assert (found["L03"], found["L04"]) == (pairs(OURS)["L10"], pairs(OURS)["L03"])


@pytest.mark.parametrize("mine", [EXTENSION, COPY])
def test_removing_the_miner_removes_him_and_moves_nobody(mine):
    without = changes.remove_card(mine, "L03")
    assert pairs(without.box) == {code: v for code, v in pairs(OURS).items() if code != "L03"}
    assert [card.code for card in without.box.ownerless] == ["B03"]
    assert "No character has B03 “Private Tunnel”" in warnings(without)
    assert "seats 9 at most" in warnings(without)
    assert len(cast.set_seats(changes.remove_card(COPY, "L03"), 10).box.characters) == 10


@pytest.mark.parametrize("mine", [EXTENSION, COPY])
def test_an_ability_is_removed_added_and_handed_on(mine):
    mine = changes.remove_card(mine, "B03")
    assert "no ability for L03" in warnings(mine)
    mine, code = changes.add_card(mine, Card(Kind.ABILITY, "Iron Skin"))
    assert (pairs(mine.box)["L03"][0], warnings(mine)) == (code, "")
    mine = change(mine, code, "character", "L01")
    assert [pairs(mine.box)[line][0] for line in ("L01", "L02", "L03")] == [code, "B02", None]
    assert [card.code for card in mine.box.ownerless] == ["B01"]
    assert pairs(change(mine, "B02", "character", NOBODY).box)["L02"][0] is None


@given(old_drafts(), st.data())
def test_a_change_to_one_card_leaves_the_other_characters_alone(mine, data):
    for _ in range(3):
        cards = [card for card in changes.editable(mine) if cast.is_cast(card) and card.count]
        if not cards:
            return
        card, before = data.draw(st.sampled_from(cards)), pairs(mine.box)
        edits = [("kind", kind) for kind in (Kind.LINE, Kind.ABILITY, Kind.EVENT)]
        edits += [("code", f"Z{card.code}"[:8]), ("flavour", "Hm."), ("remove", ""), ("copy", "")]
        field, value = data.draw(st.sampled_from(edits))
        if field == "remove":
            mine = changes.remove_card(mine, card.code)
        elif field == "copy":
            mine, _ = changes.duplicate(mine, card.code, "Copy")
        elif value not in mine.box.by_code:
            mine = change(mine, card.code, field, value)
        for code, (ability, colour) in pairs(mine.box).items():
            if code in before and code in mine.own.by_code and code != card.code:
                assert colour == before[code][1]
                assert before[code][0] in (ability, card.code, None)


@pytest.mark.parametrize("suffix", FORMATS)
@pytest.mark.parametrize("mine", [EXTENSION, COPY])
def test_an_export_keeps_who_is_gone_and_who_has_what(mine, suffix):
    mine = change(changes.remove_card(mine, "L03"), "B02", "character", NOBODY)
    assert draft(FORMATS[suffix](mine), name=f"deck.{suffix}") == mine


def test_a_character_keeps_its_ability_under_a_new_code_and_colour():
    mine = change(change(COPY, "L03", "code", "Z1"), "Z1", "colour", "#102030")
    assert pairs(mine.box)["Z1"] == ("B03", "#102030")


def test_a_file_pairs_by_order_and_a_count_of_nought_removes():
    rows = "kind,title,code,count\nline,Ada,X1,1\nability,Luck,X2,1\n"
    assert pairs(draft(rows).box)["X1"][0] == "X2"
    box = draft(rows + "line,The Miner,L03,0\nhealth,Health,H01,0", extend=True).box
    assert (pairs(box)["X1"][0], pairs(box)["L04"]) == ("X2", pairs(OURS)["L04"])
    assert not {"L03", "H01"} & set(box.by_code)


def three():
    mine = changes.remove_card(COPY, "B02")
    for code in ("L01", "L03", "L04", "L05", "L07", "L08", "L09"):
        mine = changes.remove_card(mine, code)
    return mine.box


def test_a_table_gives_each_character_its_own_ability():
    setup = new_setup("ABC", rules=three().rules)
    assert [(s.ability, s.hp) for s in setup.seats] == [(None, 10), ("B06", 12), ("B10", 10)]
    assert codec.load_setup(codec.dump_setup(setup)) == setup
    assert Kind.LINE not in {rule.kind for rule in OURS.rules}


def test_a_small_box_seats_few_players_everywhere():
    box = three()
    table = resolve(start(new_setup("AB", rules=box.rules)), cmd.Join("C")).table
    assert table.seats[2].ability == "B10"
    for too_many in (
        lambda: new_setup("ABCD", rules=box.rules),
        lambda: Plan(Seating((Player(),) * 4), box, translator()).check(),
        lambda: Trial.of(box, 4, 1, 0, Bots.RANDOM),
        lambda: resolve(table, cmd.Join("D")),
    ):
        with pytest.raises(InputError, match="this deck has only 3"):
            too_many()
    table = resolve(resolve(table, cmd.Kill((0,))).table, cmd.Join("D")).table
    assert [(seat.name, seat.character) for seat in rematch(table, 0).seats] == [
        ("B", 1), ("C", 2), ("D", 0),
    ]  # fmt: skip
