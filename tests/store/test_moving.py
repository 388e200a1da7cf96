"""The one file that moves everything."""

import hashlib
import io
import json
import zipfile
from random import Random

import pytest

from companion.cli.main import main
from companion.deck.library import saved_decks
from companion.errors import WordedError
from companion.locale import translator
from companion.rules.commands import Next
from companion.store import wording
from companion.store.model import Undo
from companion.store.tables import open_store
from companion.store.transfer import export_everything, import_everything
from tests.store.club import files_in, fill, save_deck, save_picture, tables_in, tap
from tests.store.playing import added_again, new_table


@pytest.fixture
def go_to(tmp_path, monkeypatch):
    def computer(name):
        monkeypatch.setenv("FRONTLINE_HOME", str(tmp_path / name))
        return open_store(), tmp_path / name

    return computer


def pack(store):
    return b"".join(export_everything.pack(store, []))


def unpack(store, content):
    return import_everything.unpack(store, io.BytesIO(content))


def told(store, content):
    return wording.moved_in(unpack(store, content), translator())


def test_everything_but_the_keys_arrives(go_to, tmp_path, capsys):
    store, home = go_to("old")
    first = fill(store, home)[1]
    rematch = store.create(store.load(first).table.setup, store.load(first).deck, first)
    (home / "keys.json").write_text('{"referee": "secret"}')
    had = tables_in(store), files_in(home), store.list()
    assert main(["everything", "export", str(tmp_path)]) == 0
    file = capsys.readouterr().out.strip()
    assert not any("keys" in name for name in zipfile.ZipFile(file).namelist())

    store, home = go_to("new")
    assert main(["everything", "import", file]) == 0
    assert "6 games imported." in capsys.readouterr().err
    assert (tables_in(store), files_in(home), store.list()) == had
    assert store.rematches(first) == [rematch]


def test_merging_loses_nothing_on_either_side_and_a_second_time_adds_nothing(go_to):
    there, home = go_to("there")
    longer, shorter, parted = (new_table(there) for _ in range(3))
    before = pack(there)
    tap(there, longer, 2)
    tap(there, parted, 3)
    for name, title in [("Winter", "Theirs"), ("Same", "Same"), ("Only there", "X")]:
        save_deck(name, title)
    (home / "printer.json").write_text('{"margin": 1}')
    picture = save_picture(home, b"picture")
    after = pack(there)

    here, home = go_to("here")
    unpack(here, before)
    own = new_table(here)
    tap(here, shorter, 4)
    here.submit(parted, Next())
    save_deck("Winter", "Ours")
    save_deck("Same", "Same")
    (home / "printer.json").write_text('{"margin": 2}')
    save_picture(home, b"picture").write_bytes(b"decayed")

    done = unpack(here, after)
    steps = {table.id: len(here.history(table.id)) for table in here.list()}
    assert steps == {longer: 2, shorter: 4, parted: 1, done.doubled[0]: 3, own: 0}
    decks = {n: saved_decks.open_draft(n).own.cards[0].title for n in saved_decks.deck_names()}
    assert decks == {"Winter": "Ours", "Winter 2": "Theirs", "Same": "Same", "Only there": "X"}
    settings = [path.read_text() for path in (home / "printer.json", *done.spare_files)]
    assert settings == ['{"margin": 2}', '{"margin": 1}']
    assert (home / "pictures" / picture.name).read_bytes() == b"picture"
    again = unpack(here, after)
    assert again == type(done)(differences=again.differences, summaries=again.summaries)
    assert [(each.kind, each.here.id) for each in again.differences] == [("ending", shorter)]


def test_a_game_that_differs_here_is_named(go_to):
    there, _ = go_to("there")
    deleted, binned, renamed, nameless, undone, same = (new_table(there) for _ in range(6))
    tap(there, undone, 1)
    there.rename(renamed, "Theirs")
    here, _ = go_to("here")
    unpack(here, pack(there))
    assert told(here, pack(there)) == [
        "0 games imported.",
        "Everything in the file was here already.",
    ]
    there.rename(nameless, "New")
    there.delete(binned)
    here.delete(deleted)
    here.rename(renamed, "Ours")
    here.submit(undone, Undo())
    players = "“Ada, Lev, Niccolò, Noor”"
    assert set(told(here, pack(there))) == {
        "0 games imported.",
        f"Game {nameless} had no name here, and is now “New”.",
        f"{players} ({deleted}) is deleted here, and stays so. “Deleted games” can bring it back.",
        f"{players} ({binned}) is deleted in the file, but stays here.",
        f"“Ours” ({renamed}) keeps its name here. In the file it is “Theirs”.",
        f"{players} ({undone}) stands at another step here, and stays as it is. Here: Round 1, 4 "
        "still alive. In the file: Round 3, 4 still alive.",
    }
    tap(there, same, 1)
    assert f"Continued with the file's later steps: {players} ({same})." in told(here, pack(there))


def test_the_later_club_facts_stay_and_the_import_says_which(go_to):
    there, _ = go_to("there")
    table = new_table(there)
    here, _ = go_to("here")
    unpack(here, before := pack(there))
    there.change_club_facts(table, lambda facts: facts._replace(left_out=True))
    assert told(here, pack(there))[1].startswith("Later changes to players or standings were")
    assert "but other players or details" in told(here, before)[1]
    here.change_club_facts(table, lambda facts: facts._replace(left_out=False))
    tap(there, table, 1)
    assert unpack(here, pack(there)).extended == [table]
    assert not here.club_facts(table).left_out


def test_an_import_checks_only_the_games_that_it_brings_and_mends_them(go_to):
    store, _ = go_to("here")
    brought = new_table(store)
    content, other = pack(store), new_table(store)
    for table, mended in [(other, []), (brought, [brought])]:
        with store.database.writing() as db:
            db.execute("UPDATE setups SET data = '' WHERE table_id = ?", [table])
        assert unpack(store, content).tables == mended
        assert bool(store.backups.damage()) == bool(mended)


def test_twins_both_arrive_but_a_game_that_was_imported_earlier_is_not_doubled(go_to):
    store, _ = go_to("old")
    twin, sent = new_table(store), new_table(store)
    twins = {twin, added_again(store, store.export(twin))}
    export, content = store.export(sent), pack(store)
    store, _ = go_to("new")
    store.import_(export.encode())
    assert set(unpack(store, content).tables) == twins


def test_a_damaged_table_is_named_on_both_sides(go_to):
    store, _ = go_to("old")
    damaged, sound = new_table(store), new_table(store)
    with store.database.writing() as db:
        db.execute("UPDATE steps SET time = '' WHERE table_id = ?", [damaged])
    content = b"".join(export_everything.pack(store, left_out := []))
    done = unpack(go_to("new")[0], content)
    assert (left_out, done.lost_tables, done.tables) == ([damaged], [damaged], [sound])


def made_with(name="a.json", content=b"{}", **changes):
    file = {"name": name, "digest": hashlib.sha256(content).hexdigest()}
    contents = {"format": export_everything.FORMAT, "version": 1, "tables": [], "left_out": []}
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr(f"files/{name}", content)
        zipped.writestr("contents.json", json.dumps(contents | {"files": [file]} | changes))
    return packed.getvalue()


ODD = ["../a.json", "/a.json", "a\\b.json", "C:a.json", "KEYS.json", "backups/a.json", "nul.json"]
REFUSED = [
    *[(made_with(name), "no place") for name in (*ODD, "tables.db", "tables.db/a.json", "a.py")],
    (made_with()[:-30], "cut short"),
    (made_with(format="other"), "not made by"),
    (made_with(version=2), "newer version"),
    (made_with(tables=7), "damaged at contents.json"),
    (made_with(left_out=["<b>"]), "no place"),
    (made_with(files=[{"name": "a.json", "digest": "0"}]), "damaged at files/a.json"),
    (made_with(files=[{"name": "b.json", "digest": "0"}]), "damaged at files/b.json"),
    (made_with(content=bytes(2**20 + 1)), "too much"),
]


@pytest.mark.parametrize(("content", "cause"), REFUSED, ids=range(len(REFUSED)))
def test_a_bad_file_is_refused_and_changes_nothing(go_to, tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr("companion.store.transfer.game_export.MAX_MEGABYTES", 1)
    with pytest.raises(WordedError, match=cause):
        unpack(go_to("new")[0], content)
    assert list(tmp_path.iterdir()) == []


def test_a_flipped_bit_is_refused_or_harmless(go_to):
    store, home = go_to("old")
    tap(store, new_table(store), 2)
    save_deck("Winter")
    content, had, chance = pack(store), (tables_in(store), files_in(home)), Random(2)
    for number in range(60):
        flipped = bytearray(content)
        flipped[chance.randrange(len(content))] ^= 1 << chance.randrange(8)
        store, home = go_to(str(number))
        try:
            unpack(store, flipped)
        except WordedError:
            assert not home.exists()
        else:
            assert (tables_in(store), files_in(home)) == had


def test_an_export_replaces_no_other_kind_of_file(tmp_path, capsys):
    (tmp_path / "thesis.txt").write_text("Chapter 1")
    assert main(["everything", "export", str(tmp_path / "thesis.txt")]) == 2
    assert main(["everything", "export", str(tmp_path / "nowhere" / "file")]) == 2
    assert "No such file" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["Chapter 1"]


def test_a_damaged_deck_travels_as_its_backup_or_is_named(go_to):
    store, _ = go_to("old")
    save_deck("Soup")
    store.backups.make_if_due()
    save_deck("Never backed up")
    for name in ("Soup", "Never backed up"):
        saved_decks.path_of(name).write_bytes(saved_decks.path_of(name).read_bytes()[:40])
    content = pack(store)
    done = unpack(go_to("new")[0], content)
    assert saved_decks.open_draft("Soup").own.cards[0].title == "Borscht"
    assert done.lost_files == [f"decks/{saved_decks.path_of('Never backed up').name}"]
