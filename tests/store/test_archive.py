import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.rules.commands import ChangeHp
from companion.store.errors import ExportError, NewerDataError
from companion.store.transfer import game_export
from tests.store.playing import added_again, new_table, play


@pytest.fixture
def export(store):
    table = new_table(store)
    for seat in range(3):
        store.submit(table, ChangeHp(seat, -1))
    return store.export(table)


def refusal(store, content, kind=ExportError):
    before = store.list()
    with pytest.raises(kind) as caught:
        store.import_(content)
    assert store.list() == before
    return str(caught.value)


@settings(max_examples=8)
@given(seed=st.integers(0, 10**6), deck=st.booleans())
def test_an_import_has_the_deck_and_every_branch(store, seed, deck):
    table = new_table(store, deck=deck)
    play(store, table, Random(seed), 50)
    fork = store.fork(table)
    play(store, fork, Random(seed + 1), 10)
    saved = store.load(store.keep(fork))

    copy = added_again(store, store.export(table))
    assert (store.load(copy).table, store.load(copy).deck) == (saved.table, saved.deck)
    assert store.history(copy) == store.history(table)
    assert store.branches(copy) == store.branches(table)
    assert store.export(copy) == store.export(table)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: json.dumps(
            json.loads(text), indent=4, sort_keys=True, ensure_ascii=False
        ).encode(),
    ],
    ids=["notepad", "powershell", "reformatted"],
)
def test_a_file_that_was_only_saved_differently_imports(store, export, save):
    assert game_export.from_file(save(export)) == game_export.from_file(export.encode())


def test_a_file_in_another_encoding_is_refused_with_what_to_do(store, export):
    content = export.replace('"name": ""', '"name": "Città"').encode("cp1252")
    assert "is not UTF-8 text. Export the game again" in refusal(store, content)


def test_a_file_cut_anywhere_is_refused_as_cut(store, export):
    for length in range(1, len(export.rstrip())):
        assert "cut short" in refusal(store, export[:length].encode()), length


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"hp":9', '"hp":10', "edited after it was exported"),
        ("Ada", "Eve", "edited after it was exported"),
        ('"checksum"', '"sum"', "edited after it was exported"),
        ('"\n}', '",\n}', "not valid JSON"),
        ("\n}", "\n}\n```", "not valid JSON"),
        ('"deck": null,', '"deck": null', "not valid JSON at line 6, column 1"),
    ],
)
def test_an_edited_file_is_refused(store, export, old, new, cause):
    assert cause in refusal(store, export.replace(old, new).encode())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n", "empty"),
        (b"kind,title\nassault,Boom", "not a game"),
        (b"\x89PNG\r\n\x1a\n\xff", "not a game"),
        (b"[1, 2]", "not a game"),
        (b"[" * 100_000, "not a game"),
        (b'{"format": "frontline-deck"}', "not a game"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_kind_of_file_is_refused(store, content, cause):
    assert cause in refusal(store, content)


def test_limits(store, export, monkeypatch):
    monkeypatch.setattr(game_export, "MAX_STEPS", 2)
    assert "2 steps at most" in refusal(store, export.encode())
    monkeypatch.setattr(game_export, "MAX_MEGABYTES", 1)
    assert "too large" in refusal(store, export.encode() + b" " * 2**20)


def test_a_file_of_too_many_values_is_refused_before_it_is_parsed(store, export):
    assert "5 million values at most" in refusal(store, export.encode() + b"," * 5_000_000)


def test_a_newer_export_is_refused(store, export):
    newer = export.replace('"version": 1', '"version": 2').encode()
    assert "newer version" in refusal(store, newer, NewerDataError)


def places(data, path=()):
    children = data.items() if isinstance(data, dict) else enumerate(data)
    for key, value in children:
        yield (*path, key)
        if isinstance(value, dict | list):
            yield from places(value, (*path, key))


@pytest.mark.parametrize(
    "wrong", [None, -1, 0, 2, 10**30, 1.0, True, "x", "\ud800", [], {}], ids=ascii
)
def test_a_wrong_value_under_a_right_checksum_is_refused_or_gives_a_usable_table(
    store, export, wrong
):
    refused = 0
    for *path, last in places(json.loads(export)):
        data = holder = json.loads(export)
        for key in path:
            holder = holder[key]
        holder[last] = wrong
        data["checksum"] = game_export.checksum(data)
        try:
            table = added_again(store, json.dumps(data))
        except (ExportError, NewerDataError):
            refused += 1
            continue
        assert store.load(table).head in [0, *(step.id for step in store.history(table))]
        store.branches(table)
    assert refused > 40
