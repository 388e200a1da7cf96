"""Whatever the referee enters belongs to a card and its player."""

import pytest

from companion.errors import RefusedError
from companion.explain.story.narrate import narrate, summary
from companion.locale import translator
from companion.rules import commands as cmd
from companion.rules.formats import codec
from tests.games import A, B, C, Game, blast, card

HURT = cmd.ChangeHp(C, -1)


@pytest.mark.parametrize(
    ("part", "label"),
    [
        (cmd.MoveTo(C, 4), "A's card: C moves back 1."),
        (cmd.Exchange(B, C), "A's card: B and C change places."),
        (HURT, "A's card: C loses 1 HP and has 9."),
        (cmd.Equip(A, 2, "Pot"), "A's card: A now has Pot, with durability 2."),
        (cmd.SetDurability(1, 0), "A's card: Spade (B) is worn out and discarded."),
        (cmd.Guard(A, 1, False), "A's card: A will take 1 less damage at Impact."),
        (cmd.SetInitiative(C), "A's card: C takes the Initiative."),
        (blast(3), "A's card: Target laid: Explosive 3/1 on position 3."),
        (cmd.RemoveTarget(0), "A's card: The target on position 1 is removed."),
    ],
)
def test_any_part_uses_up_one_reveal_and_names_its_player(part, label):
    game = Game("A B C _").do(cmd.Equip(B, 1, "Spade"), blast(1), card(part))
    assert (game.named(game.table.to_reveal), game.table.player) == ("BC", A)
    assert summary(narrate(game.before, game.events, None, translator())) == label
    assert codec.load_command(codec.dump(card(part))) == card(part)


@pytest.mark.parametrize(
    ("commands", "to_reveal", "player"),
    [
        ([card(HURT), card(HURT, "same")], "BC", A),
        ([card(HURT), card(HURT)], "C", B),
        ([cmd.Next(), card(HURT, "same")], "BC", A),
        ([card(HURT, "same")], "ABC", None),
        ([card(HURT, "event", B), card(HURT, "same")], "ABC", B),
        ([cmd.Next(), card(HURT, "event")], "BC", None),
        ([card(cmd.SetInitiative(B), "event", B)], "ABC", B),
        ([cmd.Next(), cmd.Next(), cmd.Next(), card(HURT)], "", C),
        ([cmd.Equip(B, 1), cmd.Use(B, 1), card(HURT, "same")], "ABC", B),
        ([cmd.Play(C, "E1"), card(HURT, "same")], "ABC", C),
        ([cmd.Reveal("M1"), card(HURT)], "BC", A),
        ([cmd.Reveal("M1"), cmd.Play(C, "E1"), cmd.Abandon()], "BC", A),
        ([card(cmd.Kill((B,)))], "C", A),
        ([cmd.Next(), cmd.Impact(), card(HURT)], "", None),
    ],
)
def test_whose_card_it_is(commands, to_reveal, player):
    game = Game("A B C _", M1="other back 1", E1="").do(cmd.Next(), *commands)
    assert (game.named(game.table.to_reveal), game.table.player) == (to_reveal, player)
    assert not game.table.tasks


@pytest.mark.parametrize(("capped", "hp"), [(True, 10), (False, 12)])
def test_a_card_heals_to_the_cap(capped, hp):
    game = Game("A B _", hp={"A": 9}, options={"healing_cap": capped})
    assert game.do(card(cmd.ChangeHp(A, 3), "event", A)).hp["A"] == hp


@pytest.mark.parametrize("command", [card(cmd.ChangeHp(C, 1)), card(blast(1), "event", C)])
def test_the_dead_neither_heal_nor_play(command):
    with pytest.raises(RefusedError, match="C is dead"):
        Game("A B C _").do(cmd.Next(), cmd.Kill((C,)), command)


@pytest.mark.parametrize("part", [codec.dump(card(HURT)), {"type": "impact"}, None])
def test_only_a_part_of_a_card_can_be_entered(part):
    with pytest.raises(codec.FormatError, match=r"enter\.part has an unknown type"):
        codec.load_command({"type": "enter", "part": part, "card": "same"})


@pytest.mark.parametrize("part", [HURT, cmd.Equip(A, 2), cmd.Guard(A, 1, False), blast(3)])
def test_a_part_entered_as_a_correction_is_nobodys_card(part):
    command = card(part, "correction")
    game = Game("A B C _").do(blast(1), command)
    assert cmd.is_correction(command, game.before)
    assert game.table == Game("A B C _").do(blast(1), part).table


def test_comrades_who_are_hurt_together_die_together():
    game = Game("A B C _", hp={"A": 1, "B": 2, "C": 2}).do(blast(1), card(cmd.Hurt((A, B, C), 2)))
    assert game.named(game.table.winners) == "ABC"
