"""A picture is removed only when nothing can want it any more."""

import os
import shutil
from dataclasses import replace

import pytest

from companion.deck import pictures
from companion.deck.box import Draft
from companion.deck.builtin import builtin_deck
from companion.deck.library import recycle_bin, saved_decks
from companion.rules.table.setup import new_setup
from companion.store.backups import unused_pictures
from tests.store.club import NOW, save_picture

PICTURE = b"\x89PNG a picture"


def deck_with_picture():
    deck = builtin_deck()
    cards = (replace(deck.cards[0], image="cook.png"), *deck.cards[1:])
    return replace(deck, name="Mine", cards=cards, images={"cook.png": PICTURE})


def a_deck(store):
    saved_decks.save_deck(Draft(deck_with_picture()))


def a_deleted_deck(store):
    a_deck(store)
    recycle_bin.delete_deck("Mine")


def the_backup_of_a_deck(store):
    a_deck(store)
    store.backups.make_if_due(NOW)
    saved_decks.save_deck(Draft(replace(builtin_deck(), name="Mine")))


def a_deleted_game(store):
    deck = deck_with_picture()
    store.delete(store.create(new_setup(["Ada", "Lev"], rules=deck.rules, seed=1), deck))


def the_backup_of_a_game(store):
    a_deleted_game(store)
    store.backups.make_if_due(NOW)
    store.database.close()
    store.database.path.unlink()
    store.list()
    store.backups.settle()


def an_old_backup(store):
    a_deleted_game(store)
    store.database.close()
    shutil.rmtree(store.backups.games.folder)
    shutil.copy(store.database.path, store.backups.folder / "20250101-120000-000000.db")
    store.purge(NOW)


@pytest.mark.parametrize(
    "user",
    [
        a_deck,
        a_deleted_deck,
        the_backup_of_a_deck,
        a_deleted_game,
        the_backup_of_a_game,
        an_old_backup,
    ],
)
def test_a_picture_stays_while_this_refers_to_it(store, home, user):
    user(store)
    used, unused = home / "pictures" / pictures.digest_of(PICTURE), save_picture(home, b"unused")
    for path in (used, unused):
        os.utime(path, (0, 0))
    assert unused_pictures.remove(store.database) == [f"pictures/{unused.name}"]
    assert list((home / "pictures").iterdir()) == [used]


def test_a_picture_that_was_just_added_stays_and_a_removed_one_is_not_missed(store, home):
    new, again, old = (save_picture(home, content) for content in (b"new", b"again", b"old"))
    for path in (again, old):
        os.utime(path, (0, 0))
    store.backups.make_if_due(NOW)
    pictures.keep(b"again")
    unused_pictures.remove(store.database)
    store.backups.make_if_due(NOW)
    assert {path.name for path in home.rglob("?" * 64)} == {new.name, again.name}
    assert (store.backups.offer(), store.restore().lost_files) == (None, [])


def test_none_is_removed_while_a_restore_is_on_offer(store, home):
    os.utime(save_picture(home, b"unused"), (0, 0))
    store.database.path.write_bytes(b"garbage" * 999)
    store.list()
    assert unused_pictures.remove(store.database) == []
