"""What the show, the row of the fallen and the podium are drawn from."""

import random

import pytest

from companion.deck.builtin import builtin_deck
from companion.locale import translator
from companion.rules import commands as cmd
from companion.rules.decide import resolve
from companion.rules.table.setup import Options, new_setup
from companion.rules.table.targets import Shape, Target
from companion.service.play.shown import shared_view
from companion.service.views.show import show_view
from companion.store.model import Undo
from companion.store.tables import open_store
from printables.drawing.scenes.sprites import sprites_css
from tests.games import Game, blast, card, random_game, shot

NAMES = ["Ada", "Lev", "Gio", "Mia"]
ADA, LEV, GIO, MIA = range(4)
QUICK = Options(turns=False)


def parts(diagram, *commands, hp=None):
    *earlier, last = commands
    table = Game(diagram, hp).do(*earlier).table
    return show_view(table, resolve(table, last).events)["parts"]


def played(*commands, hp, deck=None, **more):
    store = open_store()
    setup = new_setup(NAMES[: len(hp)], hp=hp, rules=deck.rules if deck else (), **more)
    table_id = store.create(setup, deck)
    for command in commands:
        saved = store.submit(table_id, command)
    return shared_view(saved, translator())


def causes(view):
    return [each["cause"] for each in view["fallen"]]


def test_a_move_is_shown_one_position_at_a_time():
    shown = [(part["kind"], part["seats"]) for part in parts("A B C _", cmd.MoveTo(0, 5))]
    assert shown == [("push", [0, 1, 2]), ("swap", [0, 1]), ("swap", [0, 2]), ("blocked", [0])]


@pytest.mark.parametrize(
    ("target", "kind", "positions", "spent"),
    [
        (shot(2, "back"), "shot", [2, 3], True),
        (shot(5, "forward"), "shot", [4], True),
        (cmd.LayTarget(Target(1, Shape.PIERCING, 5)), "shot", [1, 2, 3, 4], False),
        (cmd.LayTarget(Target(1, Shape.PIERCING, 2)), "shot", [1, 2, 3], True),
        (blast(3), "blast", [3, 2, 4], True),
        (blast(1), "blast", [1, 2], True),
        (cmd.LayTarget(Target(2, Shape.SPECIAL, 2)), "blow", [2], True),
    ],
)
def test_a_strike_goes_where_the_rules_say(target, kind, positions, spent):
    [strike] = parts("A _ B C", target, cmd.Impact())[0]["strikes"]
    assert (strike["kind"], strike["positions"], strike["spent"]) == (kind, positions, spent)


def test_a_shot_that_misses_flies_out_of_the_line():
    [part] = parts("_ A B C", shot(1, "forward"), cmd.Impact())
    assert (part["seats"], part["strikes"][0]["spent"]) == ([], False)


@pytest.mark.parametrize("seed", range(4))
def test_every_show_ends_on_the_line_that_its_step_left(seed):
    setup = new_setup(NAMES, rules=builtin_deck().rules, seed=seed, hp=[4] * 4)
    for before, _, outcome in random_game(setup, random.Random(seed)):
        show = show_view(before, outcome.events)
        assert [show, *show["parts"]][-1]["line"] == outcome.table.line


def test_a_death_names_who_pushed_and_into_what():
    view = played(blast(3, 3, 0), card(cmd.MoveTo(ADA, 2)), cmd.Impact(), hp=[5, 2, 5])
    assert causes(view) == ["Ada pushed Lev into a blast."]
    assert [part["kind"] for part in view["story"]["show"]["parts"]] == ["strike", "death"]


def test_without_turns_a_death_blames_nobody():
    commands = blast(3, 3, 0), cmd.MoveTo(ADA, 2), cmd.Impact()
    assert causes(played(*commands, hp=[5, 2, 5], options=QUICK)) == ["Lev fell to a blast."]


def test_a_death_by_a_card_names_the_card():
    deck = Game("A B _", E1="everyone damage 1").deck
    view = played(cmd.Play(GIO, "E1"), hp=[5, 1, 5], deck=deck)
    assert causes(view) == ["Gio killed Lev with “Card E1”."]


def test_the_fallen_follow_undo_revival_and_leaving():
    first = blast(2, 3, 0), cmd.Impact()
    assert causes(played(*first, Undo(), hp=[5, 2, 5])) == []
    assert causes(played(*first, cmd.Revive(LEV), hp=[5, 2, 5])) == []
    assert causes(played(*first, cmd.Leave(MIA), hp=[5, 2, 5, 5])) == [
        "Lev stood in the way of a blast."
    ]
    again = played(*first, Undo(), cmd.Kill((LEV,)), hp=[5, 2, 5])
    assert causes(again) == ["A correction took HP from Lev."]


def comeback():
    """Lev starts behind. He pushes Gio into a blast in round 2, and leads from then on."""
    return played(
        *(blast(1, 2, 0), cmd.Impact()),
        *(blast(4, 4, 0), card(cmd.MoveTo(LEV, 3)), cmd.Impact()),
        *(blast(1, 1, 0), cmd.Impact()),
        *(blast(3, 2, 0), cmd.Impact()),
        hp=[3, 4, 6],
    )


def test_the_podium_has_every_place_and_awards_that_were_earned():
    ending = comeback()["ending"]
    assert [(each["seat"], each["place"]) for each in ending["places"]] == [(1, 1), (2, 2), (0, 3)]
    assert [(each["seat"], each["reason"]) for each in ending["awards"]] == [
        (LEV, "caused 4 damage"),
        (GIO, "lost 4 HP at once"),
        (ADA, "first to fall, in round 3"),
    ]


def test_the_turning_point_is_where_the_winner_took_the_lead_for_good():
    point = comeback()["ending"]["turning_point"]
    assert point["text"] == "Round 2: Lev took the lead for good."
    assert [step["story"]["show"]["parts"][0]["kind"] for step in point["steps"]] == [
        "push",
        "strike",
    ]
    assert (point["steps"][-1]["before"]["hp"], point["steps"][-1]["after"]["hp"]) == (
        (1, 4, 6),
        (1, 4, 2),
    )


def test_a_draw_shares_first_place_and_turns_on_its_heaviest_blow():
    ending = played(blast(1, 3, 3), cmd.Impact(), hp=[2, 3])["ending"]
    assert [each["place"] for each in ending["places"]] == [1, 1]
    assert ending["turning_point"]["text"] == "Round 1: the heaviest blow of the game."


def test_a_game_that_everybody_walked_away_from_has_no_turning_point():
    ending = played(cmd.Leave(ADA), hp=[5, 5])["ending"]
    assert (ending["awards"], ending["turning_point"]) == ([], None)


def test_every_award_has_its_picture():
    props = set()
    for seed in range(12):
        setup = new_setup(NAMES, seed=seed, hp=[4] * 4)
        commands = [command for _, command, _ in random_game(setup, random.Random(seed))]
        ending = played(*commands, hp=[4] * 4, seed=seed).get("ending", {"awards": []})
        props |= {award["prop"] for award in ending["awards"]}
    assert len(props) > 3
    assert [prop for prop in props if f'[data-sprite="{prop}"]' not in sprites_css()] == []


def test_whoever_raises_the_damage_did_not_aim_the_assault():
    stronger = card(cmd.LayTarget(Target(2, Shape.EXPLOSIVE, 3), 0))
    view = played(blast(2, 2, 0), stronger, cmd.Impact(), hp=[5, 3, 5])
    assert causes(view) == ["Ada made a blast hit Lev harder."]


def test_nobody_is_blamed_for_worsening_a_hit_that_was_fatal_already():
    stronger = card(cmd.LayTarget(Target(3, Shape.EXPLOSIVE, 5), 0))
    view = played(blast(3, 3, 0), card(cmd.MoveTo(ADA, 2)), stronger, cmd.Impact(), hp=[5, 3, 5])
    assert causes(view) == ["Ada pushed Lev into a blast."]
