"""A dealt table is stored like any other."""

import gzip
import json
from pathlib import Path

import pytest

from companion.bots.moves import next_step
from companion.deck.builtin import builtin_deck
from companion.explain.report.battle import battle_report
from companion.locale import translator
from companion.rules import commands as cmd
from companion.rules.dealt.position import in_position
from companion.rules.legal import legal
from companion.rules.table.setup import Player
from companion.rules.table.state import start
from companion.store.errors import ExportError
from companion.store.tables import Store, Undo
from companion.store.transfer import game_export
from tests.dealt import dealt_setup
from tests.store.playing import added_again

DECK = builtin_deck()
BOTS = (Player.HARD, Player.EASY)
SETUPS = {
    "drafted": dealt_setup(3, 2**60, player=Player.HARD, hp=[3] * 3),
    "in a position": in_position(
        "A _ B", DECK.rules, {"A": ["M01"]}, hp={"B": 7}, gear={"A": ["Q01"]}, players=BOTS
    ),
}


@pytest.mark.parametrize("setup", SETUPS.values(), ids=list(SETUPS))
def test_a_game_is_reloaded_exported_imported_and_replayed(tmp_path, setup):
    store = Store(tmp_path / "tables.db")
    saved = store.load(store.create(setup, DECK))
    tables = [saved.table]
    while step := next_step(saved.table):
        saved = store.submit(saved.id, step)
        tables.append(saved.table)
    assert saved.table.winners and len(tables) > 17
    exported = store.export(saved.id)
    store.database.close()

    store = Store(tmp_path / "tables.db")
    assert store.load(saved.id).table == saved.table
    copy = added_again(store, exported)
    steps = store.history(copy)
    assert [step.after for step in steps] == tables[1:]
    assert store.export(copy) == exported
    assert next_step(store.submit(copy, Undo()).table) == steps[-1].command
    assert battle_report(start(setup), steps, DECK, translator())
    store.database.close()


def test_seats_that_pick_at_once_do_not_make_each_other_stale(store):
    saved = store.submit(store.create(dealt_setup(), DECK), cmd.DealPacks())
    for seat in (2, 0, 1):
        keep = legal(saved.table, seat)[0]
        after = store.submit(saved.id, keep, device=f"phone {seat}", seen=saved.revision)
    assert [len(hand) for hand in after.table.deal.hands] == [1, 1, 1]


def test_an_export_with_a_made_up_card_is_refused(store):
    saved = store.submit(store.create(dealt_setup(), DECK), cmd.DealPacks())
    data = json.loads(store.export(saved.id))
    data["steps"][0]["events"][0]["packs"][0] = ["M22", "M22"]
    with pytest.raises(ExportError, match=r"steps\[1\]"):
        store.import_(game_export.to_text(data).encode())


def test_a_released_export_with_reinforcements_and_both_variants_opens_whole(store):
    exported = gzip.decompress((Path(__file__).parent / "format-1" / "dealt.json.gz").read_bytes())
    saved = store.load(store.import_(exported))
    table = saved.table
    assert (table.round, table.winners, table.hp) == (8, (2,), (0, 0, 1, 0, 0))
    assert table.deal.hands[2] == ("M10", "E04")
    assert table.options.ghosts and table.options.short
    assert game_export.from_file(store.export(saved.id).encode()) == game_export.from_file(exported)
