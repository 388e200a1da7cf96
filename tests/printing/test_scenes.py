"""Scenes on cards: what they show, which way they run, and how they are drawn."""

from dataclasses import replace
from itertools import combinations
from xml.etree.ElementTree import fromstring

import pytest
from PIL import ImageChops, ImageStat

from companion.deck import wording
from companion.deck.builtin import all_our_cards, builtin_deck
from companion.deck.model import Card, Deck, Kind
from companion.deck.scenes import card_headings, parse_scene, scene_of
from companion.locale import translator
from companion.printing.design import Designer
from companion.printing.preview import under_scene
from companion.rules.effects.vocabulary import ACTION_KINDS
from printables.cards.faces import draw_face
from printables.cards.model import Stock
from printables.cards.pictures import screen_images
from printables.drawing.icons import path_operators
from printables.drawing.scenes import kit, pdf
from printables.drawing.scenes.figures import CAST, figure, pose
from printables.drawing.scenes.staging import Scene, headings, prop_names, scene_names
from printables.drawing.scenes.svg import kit_svg, scene_svg
from tests.printing.paper import job

EN = translator("en")
OURS = all_our_cards()
STAGED = OURS.of_kind(Kind.ASSAULT, *ACTION_KINDS)
MOODS = [name.removesuffix("-eyes") for name in kit.sections("people") if name.endswith("-eyes")]


def face(card):
    return Designer(Deck("", (card,)), EN).face(card)


def picture(card, low_ink=False):
    stock = Stock(low_ink=low_ink)
    (image,) = screen_images([draw_face(face(card), stock).stamp], stock, 252)
    return image


def difference(one, other):
    return ImageStat.Stat(ImageChops.difference(one, other).convert("L")).mean[0]


def test_every_assault_and_action_card_has_a_scene_of_its_own():
    assert len({parse_scene(card.scene) for card in STAGED}) == len(STAGED) == 98


def test_our_scenes_run_the_way_of_their_cards_with_the_front_on_the_left():
    assert headings(Scene("after-you")) == card_headings(OURS.by_code["M05"]) == {-1}
    for card in STAGED:
        played, shown = card_headings(card), headings(parse_scene(card.scene))
        if len(played) == 1:
            assert shown == played, card.code
        elif played:
            assert len(shown) != 1, card.code


def test_a_pose_that_moves_has_its_dust_and_speed_lines_behind_it():
    moving = [each for each in map(pose, kit.sections("poses")) if each.heading and each.effects]
    assert len(moving) >= 5
    assert all(trail.place.x * each.heading < 0 for each in moving for trail in each.effects)


@pytest.mark.parametrize("scene", ["auto", "kicking", "kicking mirrored", "loose-bootlace"])
def test_a_makers_scene_turns_to_run_the_way_of_the_card(scene):
    for effect, way in (("other forward 1", -1), ("other back 1", 1), ("self back 2", 1)):
        card = Card(Kind.MANOEUVRE, "Go", effect=effect, scene=scene)
        assert headings(scene_of(card)) == {way}


def test_a_mirrored_scene_prints_mirrored():
    card = Card(Kind.EQUIPMENT, "Kick", scene="kicking")
    panel = (20, 70, 232, 190)
    plain, mirrored = (
        picture(replace(card, scene=s)).crop(panel) for s in ("kicking", "kicking mirrored")
    )
    assert difference(plain.transpose(0), mirrored) < difference(plain, mirrored) / 2


def test_the_scene_for_any_effect_of_ours_never_runs_against_it():
    for card in OURS.of_kind(Kind.ABILITY, Kind.ASSAULT, *ACTION_KINDS):
        shown, played = headings(scene_of(replace(card, scene="auto"))), card_headings(card)
        assert shown <= played or not played, card.code


def test_every_part_of_the_kit_can_be_drawn():
    for name in scene_names():
        assert fromstring(kit_svg(f"scene-{name}"))[0] is not None
        usual = scene_svg(Scene(name))
        assert scene_svg(Scene(name, prop="poppy")) != usual, name
    assert all(len(fromstring(kit_svg(f"prop-{name}"))) for name in prop_names())
    assert {"calm", "smug", "afraid", "hurt", "cheering"} < {*MOODS}
    assert len({figure(who, "stand", mood, {}) for who in CAST for mood in MOODS}) == 11 * len(
        MOODS
    )


def test_the_quick_reader_of_paths_agrees_with_the_full_one():
    def numbers(operators):
        return [word if word.isalpha() else float(word) for word in operators.split()]

    names = [name for file in ("people", "props", "effects") for name in kit.sections(file)]
    for name in (name for name in names if not name.endswith(("-head", "-face"))):
        for shape in (mark for mark in kit.marks_of(name) if isinstance(mark, kit.Shape)):
            full = numbers(path_operators(shape.path))
            assert numbers(pdf._operators(shape.path)) == pytest.approx(full, abs=0.06), name


def test_the_four_kinds_differ_in_the_corner_in_black_and_white():
    cards = [Card(kind, "", scene="holding") for kind in (Kind.ASSAULT, *ACTION_KINDS)]
    corners = [picture(card, low_ink=True).crop((0, 40, 70, 70)) for card in cards]
    assert all(difference(one, other) > 3 for one, other in combinations(corners, 2))


def test_the_corner_says_who_or_what_moves():
    effects = [f"{who} move 1" for who in ("self", "other", "target", "everyone")]
    cards = [Card(Kind.MANOEUVRE, "Go", effect=effect) for effect in effects]
    assert {wording.badge(card) for card in cards} == {"‹1›"}
    corners = [picture(card).crop((12, 12, 62, 62)) for card in cards]
    assert all(difference(one, other) > 2 for one, other in combinations(corners, 2))


def test_a_card_that_counts_from_the_middle_marks_it_and_says_which_it_is():
    strip = face(OURS.by_code["A04"]).strip
    assert [(cell.target, cell.noted) for cell in strip.cells[1:3]] == [
        (True, False),
        (False, True),
    ]
    assert strip.note[0] == "middle" and not face(OURS.by_code["A01"]).strip.note


def test_a_scene_from_a_later_version_gives_way_to_the_icon():
    card = Card(Kind.EVENT, "Tea", icon="tea", scene="not-drawn-yet")
    assert face(card) == face(replace(card, scene=""))


def test_the_pocket_editions_picture_leaves_the_scene_to_the_screen():
    deck = builtin_deck()
    staged, portrait = (under_scene(deck.by_code[code], deck, EN, 126) for code in ("M05", "B01"))
    assert [staged.getpixel((63, y))[3] for y in (60, 120)] == [0, 255]
    assert portrait.getextrema()[3] == (255, 255)


def test_the_box_stores_each_head_once_and_stays_small():
    printed = job().pdf("cards")
    assert len(printed) < 1_000_000
    assert printed.count(b"/BBox [ -120 -200 120 50 ]") in range(40, 11 * len(MOODS))
