"""The `scene` column, and decks and games that were saved before it."""

from dataclasses import replace

import pytest

from companion.cli.main import main
from companion.deck.box import Draft
from companion.deck.builtin import builtin_deck
from companion.deck.editing import changes
from companion.deck.editions import earlier_boxes, illustrated, is_earlier_box
from companion.deck.library import export, saved_decks, shelf
from companion.deck.model import Card, Deck, Kind
from companion.deck.scenes import scene_of
from companion.locale import translator
from companion.printing import selection
from companion.service.views.cards import deck_view
from companion.store.games import rows
from companion.store.tables import open_store
from tests.browser.tablet import new_table
from tests.pages import labelled, open_page

EN = translator("en")
FIRST, UNSTAGED, REINFORCED = earlier_boxes()
KICK = Card(Kind.MANOEUVRE, "Kick", code="M100", effect="other back 1", scene="kicking cook duck")
MINE = Draft(Deck("Mine", (KICK,)))


@pytest.mark.parametrize("suffix", export.FORMATS)
def test_a_scene_is_exported_and_imported(suffix, tmp_path):
    file = tmp_path / f"mine.{suffix}"
    file.write_bytes(export.FORMATS[suffix](MINE))
    assert main(["deck", "import", str(file), "--name", "Mine"]) == 0
    assert saved_decks.open_draft("Mine").own.cards == (KICK,)


@pytest.mark.parametrize(
    ("cell", "said"),
    [
        ("kiking", "“kiking” is not one of our scenes"),
        ("Kicking cok", "“cok” is neither a character nor a prop. Did you mean cook?"),
        ("holding cook poet", "takes at most 1"),
        ("holding duck bomb", "one prop, and this has 2"),
    ],
)
def test_a_wrong_word_is_named_with_its_place(cell, said, tmp_path, capsys):
    file = tmp_path / "mine.csv"
    file.write_text(f"kind,title,scene\nevent,Tea,{cell}\n")
    assert main(["deck", "import", str(file), "--name", "Mine"]) == 0
    told = "".join(capsys.readouterr())
    assert said in told and "Row 2, column scene" in told


def test_choosing_an_icon_shows_it():
    draft, _ = changes.change_card(MINE, "M100", "icon", "tea")
    assert scene_of(draft.own.cards[0]) is None


def test_the_boxes_before_the_scenes_are_the_ones_that_games_were_saved_with():
    assert [rows.digest_of(rows.deck_data(box)) for box in (UNSTAGED, REINFORCED)] == [
        "4b477fdbd509aa51abb00475f5e4f89869c3526aaa574cbba6b54a59841bd31f",
        "55ae1a6a6f5dc7f66cb3a8b4d48ef951323458f73a3b6e9d7f161746eda1dccf",
    ]


def test_a_game_with_an_earlier_copy_of_our_box_shows_the_scenes():
    for box in earlier_boxes():
        deck = open_store().load(new_table(2, deck=box)).deck
        assert all(card["scene"] for card in deck_view(deck, EN, None)["cards"])
        assert is_earlier_box(deck) and shelf.is_our_box(deck) == (box is not FIRST)
        assert [card.icon for card in deck.cards] == [card.icon for card in box.cards]


def test_a_saved_copy_of_our_deck_and_a_makers_game_keep_their_icons():
    saved = saved_decks.open_deck(saved_decks.add_deck(Draft(UNSTAGED), "Copy"))
    assert not any(map(scene_of, saved.cards))
    changed = replace(UNSTAGED, cards=UNSTAGED.cards[:-1])
    assert illustrated(changed) == changed


def test_our_scenes_are_no_reason_to_print_a_card_again_but_a_makers_is():
    def lacking(deck, earlier):
        chosen = [(card, card.count) for card in deck.cards]
        return [card.code for card, _ in selection.changed(chosen, deck, earlier, EN)]

    assert lacking(builtin_deck(), UNSTAGED) == lacking(UNSTAGED, UNSTAGED) == []
    for ours in (builtin_deck(), UNSTAGED):
        draft, _ = changes.change_card(Draft(ours), "M05", "scene", "kicking")
        assert lacking(draft.box, UNSTAGED) == ["M05"]


def test_the_picker_gets_a_file_for_our_scene_and_the_drawing_for_a_makers():
    deck = Deck("", (builtin_deck().by_code["M05"], KICK))
    ours, mine = (card["scene"] for card in deck_view(deck, EN, None)["cards"])
    assert ours == "icons/scene-after-you.svg" and mine.startswith("data:image/svg+xml,<svg")


def test_a_new_card_follows_its_effect_until_its_maker_chooses_who_and_what():
    app = open_page("decks", deck=saved_decks.add_deck(MINE, "Mine"))
    labelled(app.button, "New card").click().run()
    new = saved_decks.open_draft("Mine").own.cards[-1]
    assert scene_of(replace(new, effect="self heal 1")).name == "feasting"
    app.segmented_control("decks_section").set_value("scene").run()
    app.button("scene holding").click().run()
    labelled(app.selectbox, "Character 1").select("poet").run()
    app.segmented_control("decks_scene_part").set_value("prop").run()
    app.button("prop duck").click().run()
    assert saved_decks.open_draft("Mine").own.cards[-1].scene == "holding poet duck"
