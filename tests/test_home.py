"""The data folder on Windows outlasts Microsoft Store Python, and opens what that Python saved."""

import os
import shutil
import sys
from pathlib import Path

import pytest

from companion.home import windows_data_dir, written
from companion.store.tables import Store
from tests.store.playing import new_table

STORE_PYTHON = r"C:\Program Files\WindowsApps\PythonSoftwareFoundation.Python.3.12_3.12.2800.0"


class Windows:
    """A user's profile. A link stands for the way in which Windows redirects a Store app."""

    def __init__(self, profile, monkeypatch):
        self.usual = profile / "AppData" / "Local" / "frontline-companion"
        self.packages = self.usual.parent / "Packages"
        self.lasting = profile / ".frontline-companion"
        self.packages.mkdir(parents=True)
        self._monkeypatch = monkeypatch
        monkeypatch.setattr(Path, "home", lambda: profile)

    def private(self, version):
        package = f"PythonSoftwareFoundation.Python.{version}_qbz5n2kfra8p0"
        return self.packages / package / "LocalCache" / "Local" / self.usual.name

    def folder(self, store_version=None):
        """The one that the app takes when it starts, under Store Python or else another."""
        redirected = store_version and self.private(store_version).exists()
        if redirected:
            self.usual.symlink_to(self.private(store_version))
        with self._monkeypatch.context() as patch:
            patch.setattr(sys, "base_prefix", STORE_PYTHON if store_version else r"C:\Python312")
            found = windows_data_dir.__wrapped__(self.usual)
        if redirected:
            self.usual.unlink()
        return found


@pytest.fixture
def windows(tmp_path, monkeypatch):
    yield Windows(tmp_path, monkeypatch)
    while OPEN_STORES:
        OPEN_STORES.pop().database.close()


OPEN_STORES = []
"""A store that is collected deletes its log, perhaps while its folder is being copied."""


def save_a_game(folder):
    (folder / "decks").mkdir(parents=True)
    (folder / "decks" / "club.json").write_text("{}")
    store = Store(folder / "tables.db")  # It stays open, so the game is in the write-ahead log.
    OPEN_STORES.append(store)
    table = new_table(store)
    return table, store.export(table)


def test_other_pythons_keep_the_usual_folder(windows):
    assert windows.folder() == windows.usual
    save_a_game(windows.usual)
    assert windows.folder() == windows.folder("3.12") == windows.usual


def test_store_python_starts_in_the_profile_and_a_cache_is_no_data(windows):
    (windows.private("3.12") / "Cache").mkdir(parents=True)
    assert windows.folder("3.12") == windows.lasting
    save_a_game(windows.lasting)
    (windows.usual / "Cache").mkdir(parents=True)
    assert windows.folder() == windows.lasting


@pytest.mark.parametrize("python", ["3.12", "3.13", None])
def test_what_store_python_saved_opens_whole_after_it_is_removed(windows, python):
    table, exported = save_a_game(windows.private("3.12"))
    assert windows.folder(python) == windows.lasting
    shutil.rmtree(windows.packages)
    assert windows.folder() == windows.lasting
    assert Store(windows.lasting / "tables.db").export(table) == exported
    assert (windows.lasting / "decks" / "club.json").read_text() == "{}"


def test_the_copy_is_made_once_and_from_the_latest_data(windows):
    save_a_game(windows.private("3.11"))
    for path in windows.private("3.11").iterdir():
        os.utime(path, (0, 0))
    table, _ = save_a_game(windows.private("3.12"))
    store = Store(windows.folder() / "tables.db")
    assert [each.id for each in store.list()] == [table]
    store.delete(table)
    assert Store(windows.folder("3.12") / "tables.db").list() == []


def test_a_copy_that_fails_leaves_the_data_in_use_and_is_tried_again(windows, monkeypatch):
    def full_disk(source, target, **_):
        target.mkdir()
        raise OSError("No space left on device")

    save_a_game(windows.private("3.12"))
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "copytree", full_disk)
        assert windows.folder("3.12") == windows.usual
    assert [path.name for path in Path.home().iterdir()] == ["AppData"]
    assert windows.folder("3.12") == windows.lasting


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such permissions")
def test_a_private_file_is_private_before_its_first_byte(tmp_path):
    with written(tmp_path / "keys.json", mode=0o600):
        (draft,) = tmp_path.glob("*.draft")
        assert (draft.stat().st_size, draft.stat().st_mode & 0o777) == (0, 0o600)
    assert (tmp_path / "keys.json").stat().st_mode & 0o777 == 0o600
