"""The Decks page's import and card editor, below the browser."""

import html

from streamlit.testing.v1 import AppTest

from companion.deck.editing import changes
from companion.deck.library import saved_decks
from companion.deck.model import Card, Kind
from companion.rules.table.setup import new_setup
from companion.store.tables import open_store
from tests.deck.samples import flag, saved


def visit(**link):
    script = "from companion.ui.pages.decks.page import show\nshow()"
    app = AppTest.from_string(script, default_timeout=60)
    app.query_params.update(link)
    assert not app.run().exception
    return app


def control(app, sort, label):
    return next(each for each in reversed(app.get(sort)) if each.label.startswith(label))


def tap(app, *labels):
    for label in labels:
        assert not control(app, "button", label).click().run().exception


def give(app, sort, label, value):
    assert not control(app, sort, label).set_value(value).run().exception


def upload(app, files):
    given = [(name, content, "application/octet-stream") for name, content in files.items()]
    uploader = app.file_uploader[0]
    assert (
        not uploader.set_value(given if uploader.accept_multiple_files else given[0])
        .run()
        .exception
    )
    return app


def bring(files):
    return upload(visit(**{"import": "1"}), files)


def markup(app):
    return "".join(each.proto.body for each in app.get("html"))


def messages(app):
    boxes = (*app.error, *app.warning, *app.info, *app.success, *app.caption)
    return " ".join(each.value for each in boxes).replace("\\", "")


def preview(app):
    return app.get("image")[0].proto.imgs[0].alt


def test_problems_are_listed_as_text_and_nothing_can_be_saved():
    app = bring({"a.csv": b"Tipo;Titolo;Effetto;Immagine\nmanovra;A;self <i>back 1;hail.png"})
    assert "2</td><td>Effetto</td><td>&lt;i&gt;back: did you mean back?" in markup(app)
    assert "2</td><td>Immagine</td><td>The picture hail.png did not come" in markup(app)
    assert "Save the deck" not in [button.label for button in app.button]


def test_a_foreign_list_is_guessed_corrected_and_remembered():
    rows = b"Name,Type,Blurb,Cost\nImp,Spell,Bites <b>hard</b> at dawn.,2\n"
    app = bring({"Imps v1.csv": rows})
    assert f"<td>{html.escape('Bites <b>hard</b> at dawn.')}</td>" in markup(app)
    assert preview(app) == "Imp. Bites <b>hard</b> at dawn."
    give(app, "selectbox", "Kind “Spell”", "equipment")
    assert "1× Equipment" in messages(app)
    give(app, "toggle", "Read markup", True)
    assert preview(app) == "Imp. Bites hard at dawn."
    tap(app, "Save the deck")

    app = bring({"Imps v2.csv": rows + b"Elf,Spell,Sings.,1\n", "elf.png": saved(flag((63, 88)))})
    assert "your choices for an earlier version" in messages(app)
    tap(app, "Replace the saved deck")
    deck = saved_decks.open_draft("Imps v1").own
    assert [(c.kind, c.image) for c in deck.cards] == [("equipment", ""), ("equipment", "elf.png")]
    assert deck.style.markup


def test_an_encoding_is_chosen_with_a_preview_and_remembered():
    rows = "kind;title\r\nevent;Żołnierz śpi\r\n"
    app = bring({"war.csv": rows.encode("cp1250")})
    assert "Line 2 is not UTF-8" in markup(app) and "--encoding" not in markup(app)
    assert "Żołnierz śpi · Central European (windows-1250)" in app.selectbox[0].options
    for name, words in (("windows-1252", "¯o³nierz œpi"), ("windows-1250", "Żołnierz śpi")):
        give(app, "selectbox", "This file is not UTF-8", name)
        assert f"<li>{words}</li>" in markup(app) and preview(app).startswith(words)
    for codec, lists in (("cp1250", ["windows-1250"]), ("utf-8", [])):
        app = bring({"war v2.csv": rows.encode(codec)})
        assert [each.value for each in app.selectbox if "UTF-8" in each.label] == lists
        assert preview(app).startswith("Żołnierz śpi")


def test_a_new_version_keeps_the_editors_work_or_names_it_and_can_be_undone():
    rows = b"kind,title,text\nevent,Tea,Sip.\n"
    tap(bring({"war.csv": rows}), "Save the deck")
    edited, _ = changes.add_card(saved_decks.open_draft("war"), Card(Kind.EVENT, "*Soup*"))
    saved_decks.save_deck(edited)
    app = bring({"war.csv": rows + b"event,Jam,Eat.\n"})
    assert "Cards from the editor are kept: “*Soup*”." in messages(app)
    give(app, "checkbox", "Keep my changes", False)
    assert "are not in the file, and go: “*Soup*”." in messages(app)
    tap(app, "Replace the saved deck")
    assert [card.title for card in saved_decks.open_draft("war").own.cards] == ["Tea", "Jam"]
    tap(app, "Undo")
    assert saved_decks.open_draft("war") == edited
    tap(bring({"war.csv": rows + b"event,Jam,Eat.\n"}), "Replace the saved deck")
    assert [c.title for c in saved_decks.open_draft("war").own.cards] == ["Tea", "Jam", "*Soup*"]


def test_a_card_is_made_without_syntax_and_nothing_is_lost():
    def section(name):
        give(app, "button_group", "Part of the card", name)

    app = visit()
    tap(app, "Create", "New card")
    give(app, "text_input", "Title", "Boots 爆")
    assert "爆 (U+7206)" in messages(app)
    give(app, "text_input", "Title", "Boots")
    section("effect")
    tap(app, "Add an effect")
    give(app, "selectbox", "Who or what", "other")
    assert preview(app) == "Boots. Move another comrade forward 1."
    give(app, "selectbox", "How much", 2)
    tap(app, "Remove part 1")
    assert "With no effect" in messages(app)
    tap(app, "Undo")

    app = visit(**app.query_params)
    assert preview(app) == "Boots. Move another comrade forward 2."
    section("icon")
    give(app, "text_input", "Search the icons", "formal shoe")
    tap(app, "![shoe-formal]")
    section("picture")
    assert "under 150 dpi" in messages(upload(app, {"boots.png": saved(flag((120, 90)))}))
    section("italian")
    give(app, "text_input", "Italian title", "Stivali")
    assert preview(app).startswith("Stivali.")
    tap(app, "Done", "Delete the deck", "Restore the deck")
    assert "My deck is back." in messages(app)
    (card,) = saved_decks.open_draft("My deck").own.cards
    assert (card.kind, card.title, card.title_it) == (Kind.MANOEUVRE, "Boots", "Stivali")
    assert (card.effect, card.icon, card.image) == ("other forward 2", "shoe-formal", "boots.jpg")


def test_a_games_export_is_imported_once_and_the_deck_beside_it_is_read():
    store = open_store()
    game = store.create(new_setup(["Ada", "Lev"]))
    files = {"tea.csv": b"kind,title\nevent,Tea", "game.json": store.export(game).encode()}
    store.delete(game)
    app = bring(files).run()
    assert "The game of Ada and Lev was among the deleted games, and is back." in messages(app)
    assert [each.id for each in store.list()] == [game]
    assert preview(app).startswith("Tea.")
