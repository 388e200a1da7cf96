"""An action card is named from what was entered, and then does the same for any player."""

import pytest

from companion.deck.library import recycle_bin
from companion.deck.model import Kind
from companion.errors import InputError
from companion.rules import commands as cmd
from companion.rules.commands import ChangeHp, MoveTo, NameCard, OwnCard, PlayOwn
from companion.rules.formats import codec
from companion.service.box import cards, drafts
from companion.service.request import REFEREE, Request
from companion.store.tables import open_store
from tests.games import A, B, C, D, blast, card
from tests.service.test_box_assaults import table, view
from tests.store.playing import added_again

QUICK = cmd.SetOptions(turns=False)


def draft(table_id, **wish):
    return drafts.draft(REFEREE, Request(table_id, data=wish))


def save(new, old=None):
    both = {"card": new, "old": old}
    data = {name: own and codec.dump(NameCard(own))["card"] for name, own in both.items()}
    return cards.save_card(REFEREE, Request(data=data))["actions"]


@pytest.mark.parametrize(
    ("commands", "last", "effect"),
    [
        ([MoveTo(B, 4)], 1, "self back 2"),
        ([MoveTo(B, 4), MoveTo(A, 2)], 1, "other back 1"),
        ([MoveTo(D, 3), ChangeHp(D, -1), ChangeHp(D, -1)], 2, "other forward 1; they damage 2"),
        (
            [*[ChangeHp(B, -1)] * 2, ChangeHp(B, 1), MoveTo(B, 1)],
            2,
            "self damage 1; self forward 1",
        ),
        ([ChangeHp(A, -1), ChangeHp(C, -1)], 2, "neighbours damage 1"),
        ([cmd.Hurt((A, B, C, D), 2)], 4, "everyone damage 2"),
        ([cmd.Exchange(D, B)], 1, "self swap other"),
        ([cmd.Exchange(B, None), cmd.Exchange(A, C)], 2, "self swap gap; other swap other"),
        ([cmd.Guard(B, 2, False), cmd.SetInitiative(B)], 2, "self armour 2; self initiative"),
        ([cmd.Guard(A, -1, False)], 1, "other exposed 1"),
        ([cmd.LayTarget(blast(4).target, 0)], 1, "target move 2"),
        ([card(MoveTo(B, 3)), card(ChangeHp(B, -1), "same")], 2, "self back 1; self damage 1"),
        ([MoveTo(B, 3), cmd.Impact()], 1, ""),
    ],
)
def test_the_last_changes_become_the_cards_effect(commands, last, effect):
    assert draft(table("ABCD", blast(2), *commands), seat=B, last=last)["effect"] == effect


def test_every_change_that_a_draft_offers_is_a_card_that_can_be_saved():
    table_id = table("AB")
    shown = draft(table_id, effect="other back 1; they damage 12")
    first, second = shown["parts"]
    assert first["options"][0]["words"] == "Move another comrade back 1."
    assert (first["less"], first["without"], second["more"]) == (None, None, None)
    offered = [each["effect"] for each in (*first["options"], *shown["additions"])]
    assert "other move 1; they damage 12" in offered
    for effect in (*offered, first["more"], second["less"], second["without"]):
        assert draft(table_id, effect=effect)["effect"] == effect
        assert save(OwnCard(Kind.EVENT, "X", effect))[0]["card"]["effect"] == effect


def test_a_card_of_several_parts_is_one_step_and_asks_only_for_its_choice():
    (shove,) = save(OwnCard(Kind.MANOEUVRE, "Shove", "self heal 1; other back 1; they damage 2"))
    played = codec.load_command(shove["command"] | {"seat": C})
    table_id = table("ABC", QUICK, ChangeHp(C, -3), played)
    assert [option["label"] for option in view(table_id)["question"]["options"]] == ["A", "B"]
    after = open_store().submit(table_id, cmd.Choose(A)).table
    assert (after.line, after.hp) == ((None, A, B, C), (8, 10, 8))
    store = open_store()
    assert store.load(added_again(store, store.export(table_id))).table == after


def test_with_turns_a_learnt_card_is_the_next_reveal():
    shown = view(table("ABC", blast(2), PlayOwn(OwnCard(Kind.MANOEUVRE, "Run", "self back 1"))))
    assert (shown["to_reveal"], shown["undo"]) == ((B, C), "A reveals Run and pushes B and C back.")


def test_equipment_is_named_after_it_is_entered_and_keeps_its_durability():
    table_id = table("AB", QUICK, cmd.Equip(A, 3))
    shown = draft(table_id, seat=A, last=1)
    assert (shown["kind"], shown["durability"], shown["effect"]) == ("equipment", 3, "")
    helmet = OwnCard(Kind.EQUIPMENT, "Helmet", "", 3, "Stops one shot.")
    for command in (NameCard(helmet, A), PlayOwn(helmet, B), cmd.Impact()):
        open_store().submit(table_id, command)
    shown = view(table_id)
    for seat in shown["seats"]:
        assert [(each["title"], each["durability"]) for each in seat["gear"]] == [("Helmet", 3)]
    assert [(each["seat"], each["note"]) for each in shown["in_play"]] == [
        (A, "Stops one shot."),
        (B, "Stops one shot."),
    ]


def test_a_note_is_shown_until_the_round_ends():
    table_id = table("AB", QUICK, PlayOwn(OwnCard(Kind.EVENT, "Hush", note="No talking."), B))
    assert view(table_id)["in_play"] == [{"seat": B, "title": "Hush", "note": "No talking."}]
    open_store().submit(table_id, cmd.Impact())
    assert view(table_id)["in_play"] == []


def test_a_card_is_renamed_and_forgotten_without_losing_it():
    first, second = OwnCard(Kind.EVENT, "Tea", "self heal 1"), OwnCard(Kind.MANOEUVRE, "Chai")
    save(first)
    assert [each["title"] for each in save(second, first)] == ["Chai"]
    assert save(None, second) == []
    assert len(recycle_bin.deleted_decks()) == 2


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"title": ""}, "cannot be empty"),
        ({"effect": "self fly 1"}, "fly"),
        ({"note": "x" * 301}, "300 characters"),
        ({"kind": Kind.LINE}, "action card"),
        ({"durability": 0}, "1 to 99"),
    ],
)
def test_a_card_that_cannot_be_played_is_refused(wrong, cause):
    own = OwnCard(Kind.EQUIPMENT, "X")._replace(**wrong)
    for attempt in (lambda: save(own), lambda: table("AB", PlayOwn(own, A))):
        with pytest.raises(InputError, match=cause):
            attempt()


def test_renaming_a_card_never_replaces_another():
    helmet, elbow = OwnCard(Kind.EQUIPMENT, "Helmet"), OwnCard(Kind.MANOEUVRE, "Elbow")
    save(helmet), save(elbow)
    with pytest.raises(InputError, match="already has a card called helmet"):
        save(elbow._replace(title="helmet"), elbow)


def test_a_corrected_card_corrects_the_piece_in_play():
    shield = OwnCard(Kind.EQUIPMENT, "Shield", "self armour 1", 2)
    corrected = NameCard(shield._replace(effect="self armour 2"))
    shown = view(table("AB", QUICK, PlayOwn(shield, A), corrected, cmd.Use(A, 1)))
    assert shown["seats"][A]["armour"] == 2


def test_without_turns_a_learnt_heal_does_what_the_taps_did():
    played = PlayOwn(OwnCard(Kind.EVENT, "Tea", "self heal 2"), A)
    assert view(table("AB", QUICK, played))["hp"] == (12, 10)


def test_an_impact_says_that_it_left_a_cards_choice_open():
    played = PlayOwn(OwnCard(Kind.MANOEUVRE, "Elbow", "other damage 2"), A)
    beats = view(table("ABC", QUICK, played, cmd.Impact()))["story"]["beats"]
    assert [b["text"] for b in beats if b["instruction"]] == ["The rest of Elbow is left undone."]
