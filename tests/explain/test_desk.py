"""The rulings desk: disputes, their verdicts, the ways out, and links."""

import base64
import json
import random
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.deck.builtin import builtin_deck
from companion.errors import InputError
from companion.explain.rulings import dispute as desk
from companion.explain.rulings.links import LinkError, from_address, to_address
from companion.explain.rulings.verdict import verdict, ways_out
from companion.locale import translator
from companion.rules.commands import Kill, Play
from companion.rules.effects.vocabulary import PLAYED_KINDS
from companion.rules.formats import invariants
from companion.rules.table.line import comrades
from companion.rules.table.setup import new_setup
from tests.games import A, B, C, Game, blast, random_game

EN, IT = translator("en"), translator("it")


def drawn(cells):
    return " ".join(
        {"gap": "_", "kommissar": "K", "beyond": "."}.get(cell.role, cell.name) + cell.badge
        for cell in cells
    )


def seen(dispute, tr=EN):
    """All that a viewer gets."""
    answer = verdict(dispute, tr)
    fleeing = answer.threatened and dispute.fleeing is not None
    ways = ways_out(answer.threatened, dispute.fleeing, tr) if fleeing else None
    return answer._replace(threatened=None), ways


@pytest.mark.parametrize(
    ("line", "action", "diagrams", "reasons"),
    [
        ("A B C _", "A back 2", ["_ A B C K", "_ B A C K"], ["push", "swap"]),
        ("A B C _", "A forward 1", ["A B C _ K"], ["ends_of_the_line"]),
        ("A B C _", "B dies", ["A _ C _ K", "A _ C K"], ["death", "death"]),
        ("A _ B C", "linear 2 back 2", ["A _ B−2 C K"], ["linear"]),
        (
            "A B _ C",
            "explosive 5 3 1 + special 1 4",
            ["A B _ C−1 K", "A−4 B _ C K"],
            ["explosive", "special"],
        ),
    ],
)
def test_each_step_has_its_diagram_and_reason(line, action, diagrams, reasons):
    steps = [step for step in verdict(desk.typed(line, action), EN).steps if step.cells]
    assert [drawn(step.cells) for step in steps] == diagrams
    assert [step.reasons[0].code for step in steps] == reasons


def test_targets_are_drawn_under_the_line():
    cells = verdict(desk.typed("A _ B C", "linear 2 back 2 + explosive 4 3 1"), EN).before
    assert [cell.under for cell in cells] == ["", "2›", "1", "3", ""]
    assert [cell.target for cell in cells] == [False, True, False, True, False]


def test_a_live_assault_kills_and_the_kommissar_advances():
    game = Game("A B _ C", hp={"B": 3}).do(blast(2))
    answer = verdict(desk.taken(game.table, None), EN)
    assert drawn(answer.after) == "A9 _ C10 K"
    assert not any("Refill" in step.text for step in answer.steps)


def test_a_card_asks_its_choices_one_by_one():
    game = Game("A B _ C", M1="other move 2")
    dispute = desk.asking(desk.taken(game.table, game.deck), Play(A, "M1"))
    assert [list(c.options.values()) for c in verdict(dispute, EN).choices] == [["B", "C"]]
    assert verdict(dispute._replace(picks=(C,)), EN).choices[1].prompt == "Which way?"
    assert drawn(verdict(dispute._replace(picks=(C, 0)), EN).after) == "A10 C10 B10 _ K"


def test_a_trigger_asks_who_pushed():
    game = Game("A B _ C", Q1="when pushed: pusher damage 2")
    dispute = desk.asking(desk.taken(game.table, game.deck), Play(B, "Q1"))
    assert verdict(dispute, EN).choices[0].prompt == "Who pushed?"
    assert drawn(verdict(dispute._replace(picks=(C,)), EN).after) == "A10 B10 _ C8 K"


@pytest.mark.parametrize("card", builtin_deck().of_kind(*PLAYED_KINDS), ids=lambda card: card.code)
def test_every_card_gets_a_ruling_that_a_link_reopens(card):
    dispute = desk.trial(card, builtin_deck())
    while len(choices := verdict(dispute, EN).choices) > len(dispute.picks):
        dispute = dispute._replace(picks=(*dispute.picks, max(choices[-1].options)))
    assert verdict(dispute, EN).steps
    assert seen(from_address(to_address(dispute)), IT) == seen(dispute, IT)


@pytest.mark.parametrize(
    ("line", "action", "seat", "moves"),
    [
        (
            "A B _ C",
            "special 2 3",
            B,
            {
                "B forward 1",
                "B back 1",
                "B back 2",
                "A back 1",
                "C forward 2",
                "C forward 3",
            },
        ),
        ("A B _", "explosive 2 3 1", A, set()),
        ("A _ B", "linear 1 back 2", A, {"A back 2", "B forward 2"}),
    ],
)
def test_ways_out(line, action, seat, moves):
    ways = ways_out(desk.typed(line, action).table, seat, EN).ways
    assert {way.text.replace(" moves", "").rstrip(".") for way in ways} == moves


def test_somebody_who_is_safe_needs_no_way_out():
    table = desk.typed("A B _ C", "special 2 3").table
    assert ways_out(table, C, EN) == ("C takes no damage as things stand.", ())


def test_a_plain_ruling_has_a_readable_link():
    assert to_address(desk.typed("A, B, -, C", "a INDIETRO 2")) == {
        "line": "A B _ C",
        "action": "A back 2",
    }


def test_names_that_the_notation_cannot_spell_survive_a_link():
    dispute = desk.typed("A B _ C", "B dies")
    for seat, name in enumerate(["Kommissar", "a, b", "A _ B"]):
        dispute = desk.changed(dispute, desk.rename(dispute.table, seat, name))
    assert seen(from_address(to_address(dispute))) == seen(dispute)


@pytest.mark.parametrize("players", [2, 5, 10])
def test_any_moment_of_a_game_survives_a_link(players):
    deck = builtin_deck()
    setup = new_setup(list("ABCDEFGHIJ")[:players], rules=deck.rules)
    for table, _, _ in list(random_game(setup, random.Random(players)))[::9]:
        dispute = desk.taken(table, deck)._replace(fleeing=comrades(table.line)[0])
        address = to_address(dispute)
        assert len(address["r"]) < 2600
        assert seen(from_address(address)) == seen(dispute)


def test_a_link_keeps_its_card_whatever_the_deck_says_later():
    card = builtin_deck().by_code["M01"]
    game = Game("A B _ C", M01="self damage 7")
    link = to_address(desk.asking(desk.taken(game.table, game.deck), Play(A, card.code)))
    assert drawn(verdict(from_address(link), EN).after) == "A3 B10 _ C10 K"


@given(st.lists(st.tuples(st.sampled_from("+-~"), st.integers(0, 99)), max_size=25))
def test_tapping_always_leaves_a_sound_line(taps):
    dispute = desk.asking(desk.typed("A B _ C"), Kill((B,)))
    for tap, n in taps:
        table, alive = dispute.table, comrades(dispute.table.line)
        try:
            if tap == "+":
                table = desk.add_comrade(table)
            elif tap == "-":
                table = desk.remove_comrade(table, alive[n % len(alive)])
            else:
                table = desk.rearrange(table, 1, 1 + n % len(table.line))
        except InputError:
            assert len(alive) in (2, 10)
        dispute = desk.changed(dispute, table)
        invariants.check(dispute.table)
    assert seen(from_address(to_address(dispute))) == seen(dispute)


def packed(data):
    raw = data if isinstance(data, bytes) else json.dumps(data).encode()
    return {"r": "1." + base64.urlsafe_b64encode(zlib.compress(raw)).decode()}


def sample_link():
    game = Game("A B _ C", M1="other move 2").do(blast(2))
    dispute = desk.asking(desk.taken(game.table, game.deck), Play(A, "M1"))
    return to_address(dispute._replace(picks=(C, 0)))["r"]


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ({"r": ""}, "damaged"),
        ({"r": sample_link()[:-20]}, "cut short"),
        ({"r": "1.è"}, "damaged"),
        ({"r": "2.abc"}, "newer version"),
        (packed(b"[" * 100_000), "damaged"),
        (packed(b" " * 50_000_000), "damaged"),
        ({"line": "A B C", "action": "A back 1"}, "exactly one gap"),
        ({"line": "A B _", "action": "Z back 1"}, "Unknown comrade"),
    ],
)
def test_a_bad_link_says_what_is_wrong(address, message):
    with pytest.raises(LinkError) as caught:
        from_address(address)
    assert message in EN.say(caught.value)


def _places(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from _places(data[key])


def test_a_link_with_any_value_altered_is_read_or_refused():
    data = json.loads(zlib.decompress(base64.urlsafe_b64decode(sample_link()[2:] + "==")))
    refused = 0
    for holder, key in list(_places(data)):
        original = holder[key]
        for holder[key] in (None, -1, 7, 10**12, "x", "\ud800", [], [9], {}):
            try:
                dispute = from_address(packed(data))
            except LinkError:
                refused += 1
            else:
                assert seen(from_address(to_address(dispute))) == seen(dispute)
        holder[key] = original
    assert refused > 500


@pytest.mark.parametrize(
    ("effects", "reason", "after"),
    [
        ({"A1": "strongest damage 2"}, "ties", "A8 B8 _ C4 K"),
        ({"E1": "targets stronger 1"}, "stronger_blasts", "A10 B10 _ C4 K"),
        ({"E1": "self draw 2"}, "hands", "A10 B10 _ C4 K"),
    ],
)
def test_a_card_cites_the_reading_that_it_needs(effects, reason, after):
    game = Game("A B _ C", hp={"C": 4}, **effects).do(blast(2))
    answer = verdict(desk.asking(desk.taken(game.table, game.deck), Play(A, *effects)), EN)
    assert reason in [cited.code for step in answer.steps for cited in step.reasons]
    assert drawn(answer.after) == after
    if reason == "stronger_blasts":
        assert [cell.under for cell in answer.after] == ["2", "4", "2", "", ""]


def test_an_assault_kills_a_comrade_with_fewer_hp_than_it_deals():
    dispute = desk.typed("A B C D E F G _", "explosive 1 9 0")
    assert dispute.shows_hp and dispute.table.hp[A] < 9
    assert "A dies and leaves the line." in [step.text for step in verdict(dispute, EN).steps]


def test_a_move_says_who_would_die_if_impact_came():
    game = Game("A B C _", hp={"A": 7}).do(blast(2, 9, 0))
    dispute = desk.with_typed_action(desk.taken(game.table, None), "A back 1")
    assert verdict(dispute, EN).steps[-1].text == "A would die."
