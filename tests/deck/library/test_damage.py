"""A damaged deck is listed with its cause, and its backup takes its place."""

import shutil
from pathlib import Path

import pytest

from companion.cli.main import main
from companion.deck.library import damage, saved_decks, saved_file
from companion.deck.model import Style
from companion.errors import InputError
from companion.store.backups.file_backups import FileBackups, copies
from tests.deck.library.test_pictures import PICTURED
from tests.deck.samples import MINE


def test_no_changed_byte_goes_unnoticed():
    content = saved_file.dump(PICTURED)
    for at in range(len(content)):
        for bits in (1, 3, 32):
            changed = content[:at] + bytes([content[at] ^ bits]) + content[at + 1 :]
            try:
                assert saved_file.load(changed) == PICTURED
            except InputError as error:
                assert "newer" not in str(error)


@pytest.mark.parametrize(
    ("harm", "why"),
    [
        (lambda content: content[:200], "cut short"),
        (lambda content: bytes(len(content)), "empty"),
        (lambda content: content.replace(b"Tea", b"T\xffa"), "no deck"),
        (lambda content: content.replace(b"Tea", b"Pea"), "has changed"),
    ],
)
def test_it_is_listed_and_restored_from_the_last_sound_copy(home, capsys, harm, why):
    saved_decks.save_deck(MINE)
    FileBackups(home).make()
    path = saved_decks.path_of("Mine")
    path.write_bytes(broken := harm(path.read_bytes()))
    FileBackups(home).make(thorough=True)
    assert main(["deck", "list"]) == 0
    listed = capsys.readouterr().err
    assert all(part in listed for part in ("Mine: ", why, "frontline deck restore Mine"))
    assert main(["deck", "restore", "mine"]) == 0
    assert (saved_decks.open_draft("Mine"), damage.damaged_decks(copies)) == (MINE, [])
    assert [kept.read_bytes() for kept in (home / "decks" / "deleted").iterdir()] == [broken]


def test_without_a_backup_it_can_be_kept_as_it_is_or_give_up_its_name(capsys):
    saved_decks.save_deck(MINE)
    path = saved_decks.path_of("Mine")
    path.write_bytes(path.read_bytes().replace(b"Tea", b"Pea"))
    assert main(["deck", "restore", "Mine"]) == 2
    assert "no backup" in capsys.readouterr().err
    (damaged,) = damage.damaged_decks(copies)
    damage.mend(damaged, damaged.as_it_is)
    assert saved_decks.open_draft("Mine").own.by_code["X2"].title == "Pea"
    path.write_bytes(b"")
    assert main(["deck", "delete", path.name]) == 0
    assert not saved_decks.is_taken("Mine")


def test_a_version_2_data_folder_opens(home):
    shutil.copytree(Path(__file__).parents[1] / "version-2", home, dirs_exist_ok=True)
    mine = saved_decks.open_draft("Mine")
    assert (mine.own.style, mine.seats) == (Style(title="Winter", backs={"action": "a.jpg"}), 9)
    assert mine.own.images["a.jpg"].startswith(b"\x89PNG")
    assert [(c.character, c.bleed) for c in mine.own.cards[::2]] == [("", 1.5), ("L02", None)]
