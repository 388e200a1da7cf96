"""An Assault is named once, and is one tap from then on."""

from dataclasses import replace

import pytest

from companion.deck.box import Draft
from companion.deck.builtin import builtin_deck
from companion.deck.library import saved_decks
from companion.deck.model import Card, Deck, Kind
from companion.errors import InputError, WordedError
from companion.explain.report.battle import battle_report
from companion.locale import translator
from companion.rules import commands as cmd
from companion.rules.commands import WriteAssault
from companion.rules.formats import codec
from companion.rules.table.setup import new_setup
from companion.service.box import cards
from companion.service.play import board
from companion.service.request import REFEREE, Request
from companion.store.tables import open_store
from tests.games import A, B, C, D, Game, blast, shot
from tests.store.playing import added_again


def table(names, *commands):
    table_id = open_store().create(new_setup(names))
    for command in commands:
        open_store().submit(table_id, command)
    return table_id


def name(*commands, title="Mortar", **data):
    request = Request(table("ABCD", *commands), data={"title": title, **data})
    return cards.name_assault(REFEREE, request)["learnt"]


def view(table_id):
    return board.table(REFEREE, Request(table_id))["view"]


@pytest.mark.parametrize(
    ("commands", "anchors", "effect", "ticks"),
    [
        ([blast(2)], None, "explosive front 2 3 1", 0),
        ([blast(3), blast(4)], None, "explosive front 3 3 1; explosive rear 2 3 1", 0),
        ([blast(3), blast(4)], ["middle", "gap"], "explosive middle 3 1; explosive gap-1 3 1", 0),
        ([shot(2, "back")], ["initiative"], "linear initiative+1 back 2", 0),
        ([shot(6, "forward")], ["front"], "linear rear 1 forward 2", 0),
        ([WriteAssault((A, B, C, D), 1, -1)], [], "everyone damage 1; victims forward 1", 0),
        ([WriteAssault((A, B, C, D), discard=1)], [], "everyone discard 1", 0),
        ([WriteAssault((A, C), 2, wear=12)], [], "ticked damage 2; victims break 12", 2),
        ([cmd.LayAssault("Old", "last damage 1", 3)], [], "ticked damage 3; last damage 1", 3),
    ],
)
def test_the_assault_on_the_table_becomes_a_card(commands, anchors, effect, ticks):
    (card,) = name(*commands, anchors=anchors)
    assert (card["card"]["effect"], card["ticks"]) == (effect, ticks)
    assert cards.learnt(REFEREE, Request())["learnt"] == [card]
    assert [each.effect for each in saved_decks.open_draft("My box").own.of_kind(Kind.ASSAULT)] == [
        effect
    ]


def test_it_is_laid_on_a_longer_line_and_outlives_its_deck():
    (card,) = name(blast(5), WriteAssault(knock=-1))
    table_id = table("ABCDEFG", codec.load_command(card["command"]), cmd.MoveTo(A, 2))
    saved_decks.path_of("My box").unlink()
    shown = view(table_id)
    assert (shown["banner"]["title"], shown["named"], shown["phase"]) == ("Mortar", True, "reveal")
    assert [each["label"] for each in shown["targets"][0]["anchors"]] == [
        "the last position",
        "position 8",
    ]
    store = open_store()
    assert store.submit(table_id, cmd.Impact()).table.hp == (8, 8, 8, 8, 8, 7, 5)
    steps = store.history(added_again(store, store.export(table_id)))
    found = battle_report(steps[0].before, steps, None, translator())
    assert found.deeds[-1].text == "A pushed G into “Mortar”."
    assert not view(table_id)["named"]


def test_ticks_are_asked_for_again():
    (card,) = name(WriteAssault((A,), 2, discard=1))
    table_id = table("ABC", blast(1), WriteAssault(knock=2), codec.load_command(card["command"]))
    shown = view(table_id)
    assert WriteAssault(**shown["written"]) == WriteAssault([], 2, discard=1, replaces=True)
    assert shown["banner"]["text"].endswith("Tick whom it hits: 2 damage each.")
    assert shown["targets"] == []
    open_store().submit(table_id, WriteAssault((C,), 2, discard=1, replaces=True))
    assert open_store().submit(table_id, cmd.Impact()).table.hp == (10, 10, 8)
    assert "C: discard 1 card." in [beat["text"] for beat in view(table_id)["story"]["beats"]]


@pytest.mark.parametrize("card", builtin_deck().of_kind(Kind.ASSAULT), ids=lambda card: card.code)
def test_any_assault_does_what_it_does_in_a_known_deck(card):
    hp = {"A": 3, "C": 9}
    known = Game("A B _ C D", hp, A1=card.effect).do(cmd.Announce("A1"), cmd.Impact())
    own = Game("A B _ C D", hp).do(cmd.LayAssault(card.title, card.effect), cmd.Impact())
    assert own.events == known.events


def test_the_same_title_replaces_that_card_and_no_other():
    mortar = Card(Kind.ASSAULT, "Mortar", 3, "A1", "last damage 1", "Old.", icon="fire")
    tea = Card(Kind.EVENT, "Mortar", code="E1")
    saved_decks.save_deck(Draft(Deck("My box", (tea, mortar))))
    assert name(WriteAssault((A,), 2))[0]["ticks"] == 2
    assert name(blast(1), title=" MORTAR ")[0]["ticks"] == 0
    taught = replace(mortar, title="MORTAR", effect="explosive front 1 3 1", text="")
    assert saved_decks.open_draft("My box").own.cards == (tea, taught)


@pytest.mark.parametrize("content", [b"", b"{", b"[]", b'{"version": 9}'])
def test_a_damaged_deck_is_never_overwritten(content):
    name(blast(1))
    saved_decks.path_of("My box").write_bytes(content)
    with pytest.raises(WordedError):
        name(blast(2))
    assert saved_decks.path_of("My box").read_bytes() == content


@pytest.mark.parametrize(
    ("commands", "data", "cause"),
    [
        ([], {}, "no Assault on the table"),
        ([blast(1)], {"title": " "}, "cannot be empty"),
        ([blast(1)], {"title": 3}, "should be: str"),
        ([blast(1)], {"anchors": ["gap"]}, "no longer be described"),
        ([blast(1)], {"anchors": ["front", "front"]}, "targets have changed"),
        ([blast(6)], {}, "on the Kommissar"),
        ([blast(1, 20)], {}, "from 1 to 12"),
    ],
)
def test_refusals_save_nothing(commands, data, cause):
    with pytest.raises(InputError, match=cause):
        name(*commands, **data)
    assert cards.learnt(REFEREE, Request()) == {"learnt": [], "actions": []}


@pytest.mark.parametrize(
    ("effect", "change", "replaced"),
    [
        ("everyone damage 2", {"damage": 3}, "everyone damage 3"),
        ("ticked damage 2; victims back 1", {"knock": -2}, "ticked damage 2; victims forward 2"),
        ("everyone discard 1", {"discard": 2}, "everyone discard 2"),
        ("everyone damage 2", {"victims": (A,)}, "ticked damage 2"),
        ("explosive gap 3 1; victims break 1", {"wear": 0}, "explosive gap 3 1"),
        ("last damage 1; victims discard 1", {"discard": 2}, "last damage 1; victims discard 2"),
    ],
)
def test_the_sheet_shows_a_learnt_card_and_an_edit_replaces_it(effect, change, replaced):
    played = cmd.PlayOwn(cmd.OwnCard(Kind.ASSAULT, "Mortar", effect, note="Loud."))
    shown = view(table("ABCD", played))["written"]
    as_shown = WriteAssault(**shown | {"victims": tuple(shown["victims"])})
    assert name(played, as_shown)[0]["card"]["effect"] == effect
    (card,) = name(played, replace(as_shown, **change))
    assert (card["card"]["effect"], card["card"]["note"]) == (replaced, "Loud.")


def test_naming_gives_the_assault_its_title_and_changes_no_damage():
    entered = [blast(1), WriteAssault((C,), 2, knock=1)]
    (card,) = name(*entered, note="Then everybody sings.")
    named = table("ABCD", *entered, codec.load_command({"type": "name_card", "card": card["card"]}))
    shown = view(named)
    assert shown["banner"]["title"] == "Mortar" and "everybody sings" in shown["banner"]["text"]
    tables = (named, table("ABCD", *entered))
    assert len({open_store().submit(each, cmd.Impact()).table[3:5] for each in tables}) == 1


def test_an_assault_can_be_only_a_name_and_a_note():
    (card,) = name(title="Fog", note="Nobody may play events.")
    shown = view(table("AB", codec.load_command(card["command"])))
    assert (shown["banner"]["title"], shown["banner"]["text"]) == ("Fog", "Nobody may play events.")


def test_a_decks_assault_can_hit_whoever_is_ticked_and_is_then_not_dealt():
    game = Game("A B C _", A1="ticked damage 2").do(cmd.Announce("A1"), WriteAssault((A, C)))
    assert game.do(cmd.Impact()).table.hp == (8, 10, 8)
    assert game.table.setup.index.assaults == ()


@pytest.mark.parametrize("effect", ["explosive front 9 3 1", "explosive gap-1 3 1"])
def test_a_saved_edit_keeps_the_cards_position_unless_the_target_was_moved(effect):
    played = [cmd.PlayOwn(cmd.OwnCard(Kind.ASSAULT, "Mortar", effect)), cmd.MoveTo(A, 2)]
    anchor = view(table("ABCD", *played))["targets"][0]["anchors"][0]["anchor"]
    assert name(*played, anchors=[anchor], note="New.")[0]["card"]["effect"] == effect
    (moved,) = name(*played, cmd.LayTarget(blast(2).target, 0))
    assert moved["card"]["effect"] == "explosive front 2 3 1"


def test_renaming_a_learnt_assault_never_replaces_another():
    name(blast(1), title="Gas")
    with pytest.raises(InputError, match="already has a card called Gas"):
        name(cmd.LayAssault("Mortar", "explosive gap 3 1"), title="Gas")
