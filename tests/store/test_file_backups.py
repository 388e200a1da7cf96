"""Backups of decks, pictures and settings."""

import hashlib
import os
import shutil
from datetime import timedelta

import pytest

from companion.store.backups.file_backups import FileBackups, copies

NOW = timedelta()
PICTURE = b"\x89PNG" * 500
PICTURE_NAME = f"pictures/{hashlib.sha256(PICTURE).hexdigest()}"
FILES = {"decks/a.json": b'{"name": "A"}', PICTURE_NAME: PICTURE, "printer.json": b"{}"}


def save(home, name, content):
    (home / name).parent.mkdir(parents=True, exist_ok=True)
    (home / ".part").write_bytes(content)
    (home / ".part").replace(home / name)


@pytest.fixture
def files(home):
    for name, content in FILES.items():
        save(home, name, content)
    backups = FileBackups(home)
    backups.make(NOW)
    return backups


def contents(path):
    return [copy.read() for copy in copies(path)]


def test_each_content_is_stored_once_and_the_keys_never(home, files):
    save(home, "decks/b.json", FILES["decks/a.json"])
    save(home, "keys.json", b'{"referee": "secret"}')
    files.make(NOW)
    stored = [path.read_bytes() for path in home.glob("backups/files/" + "?" * 64)]
    assert sorted(stored) == sorted(FILES.values())
    assert contents(home / "decks/b.json") == [FILES["decks/a.json"]]
    assert copies(home / "keys.json") == copies(home.parent / "elsewhere.json") == []


def test_a_change_waits_its_turn_and_old_versions_thin_out(home, files):
    save(home, "printer.json", b"[]")
    files.make()
    assert contents(home / "printer.json") == [b"{}"]
    for number in range(8):
        save(home, "printer.json", b"[%d]" % number)
        files.make(NOW)
    assert contents(home / "printer.json")[:5] == [b"[7]", b"[6]", b"[5]", b"[4]", b"[3]"]
    assert len(copies(home / "printer.json")) <= 6  # One more, should midnight have passed.


@pytest.mark.parametrize("name", FILES)
def test_damage_never_pushes_the_good_copy_out(home, files, name):
    for number in range(9):
        save(home, name, b"{broken %d" % number)
        files.make(NOW)
    assert (files.wanted(), contents(home / name)) == ([name], [FILES[name]])
    assert files.restore() == ([name], [])
    assert ((home / name).read_bytes(), files.wanted()) == (FILES[name], [])
    assert [path.read_bytes() for path in home.glob(f"damaged/files/*/{name}")] == [b"{broken 8"]


def test_a_change_that_nobody_wrote_is_damage_even_if_it_is_valid(home, files):
    path = home / "decks/a.json"
    status = path.stat()
    path.write_bytes(b'{"name": "C"}')
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    files.make(NOW, thorough=True)
    assert files.wanted() == files.restore()[0] == ["decks/a.json"]
    assert path.read_bytes() == FILES["decks/a.json"]


def test_restoring_leaves_sound_and_renamed_files_alone(home, files):
    save(home, "printer.json", b"[1]")
    (home / "decks/a.json").unlink()
    save(home, "decks/b.json", b'{"name": "B"}')
    shutil.rmtree(home / "pictures")
    assert files.restore() == ([PICTURE_NAME], [])
    assert (home / "printer.json").read_bytes() == b"[1]"


def test_a_lost_folder_is_offered_until_that_is_declined_and_can_still_be_restored(home, files):
    shutil.rmtree(home / "decks")
    files.make(NOW)
    assert files.wanted() == ["decks/a.json"]
    files.settle()
    files.make(NOW)
    assert files.wanted() == []
    assert files.restore() == (["decks/a.json"], [])


def test_a_damaged_copy_or_index_is_passed_over_and_made_again(home, files):
    [copy] = copies(home / PICTURE_NAME)
    copy.path.write_bytes(PICTURE[::-1])
    (home / "backups/files/index-1").write_bytes(b"1\n{}")
    assert (copies(home / PICTURE_NAME), contents(home / "printer.json")) == ([], [b"{}"])
    files.make(NOW, thorough=True)
    (home / "backups/files/index-2").unlink()
    assert contents(home / PICTURE_NAME) == [PICTURE]
