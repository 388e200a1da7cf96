"""What the service gives a board to get through an outage, a revoke and a rematch."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.errors import StorageError
from companion.rules import commands as cmd
from companion.rules.decide import resolve
from companion.rules.table.setup import new_setup
from companion.rules.table.state import start
from companion.service.play import board, tables
from companion.service.request import REFEREE, ForbiddenError, Request, Viewer
from companion.service.views.ahead import lines_view
from companion.store.tables import Undo, open_store
from tests.routes import call
from tests.store.playing import new_table


@given(st.integers(2, 10).flatmap(lambda n: st.permutations([*range(n), None])), st.data())
def test_a_looked_up_move_is_the_move_that_the_rules_make(line, data):
    table = start(new_setup(list("ABCDEFGHIJ")[: len(line) - 1])).but(line=tuple(line))
    seat = data.draw(st.integers(0, len(line) - 2))
    here, orders = line.index(seat), lines_view(len(line))["orders"]
    for there in set(range(len(line) + 1)) - {here}:
        commands = {"move_to": cmd.MoveTo(seat, there + 1)}
        if there < len(line):
            commands |= {"exchange": cmd.Exchange(seat, line[there])}
            commands |= {"place": cmd.Place(seat, there + 1)}
        for kind, command in commands.items():
            order = orders[kind][line.index(None)][here][there]
            assert tuple(line[int(old, 16)] for old in order) == resolve(table, command).table.line


@pytest.mark.parametrize(
    ("admission", "status"), [("old", "revoked"), ("new", "saved"), (None, "saved")]
)
def test_a_tap_made_under_another_key_is_not_applied(admission, status):
    tap = {"id": "1", "device": "a", "seen": 0, "admission": admission, "command": {"type": "next"}}
    request = Request(new_table(open_store()), data=tap)
    verdict = board.command(Viewer(referee=True, admission="new"), request)
    assert (verdict["status"], verdict["view"]["revision"]) == (status, status == "saved")


def test_a_watcher_sees_the_later_rematches_and_no_other_table():
    def rematch(table_id):
        return tables.rematch(REFEREE, Request(table_id))["id"]

    earlier = new_table(open_store())
    first = rematch(earlier)
    second = rematch(first)
    third, watcher = rematch(second), Viewer(watching=first)
    notes = [board.table(watcher, Request(each))["notes"] for each in (first, second, third)]
    assert notes == [{"rematch": third}, {"rematch": third}, {}]
    assert board.table(REFEREE, Request(first))["notes"] == {}
    for other in (earlier, new_table(open_store()), open_store().fork(third)):
        with pytest.raises(ForbiddenError):
            call(board.table, watcher, Request(other))


def test_only_the_referee_hears_of_a_failing_backup():
    request = Request(new_table(open_store()))
    open_store().backups.trouble = StorageError("No room.")
    assert board.table(REFEREE, request)["notes"] == {"backup_warning": "No room."}
    assert board.table(Viewer(watching=request.table), request)["notes"] == {}


def test_an_undo_never_takes_back_an_hp_tap_that_its_sender_had_not_seen():
    store = open_store()
    table_id = new_table(store)
    seen = store.submit(table_id, cmd.Next(), device="tablet")
    tap = {"id": "1", "device": "tablet", "seen": 1, "undoes": seen.head}
    undo = Request(table_id, data={**tap, "command": {"type": "undo"}})
    store.submit(table_id, cmd.ChangeHp(0, -1), device="laptop")
    assert board.command(REFEREE, undo)["status"] == "refused"
    store.submit(table_id, Undo(), device="tablet")
    assert [board.command(REFEREE, undo)["status"] for _ in range(2)] == ["saved", "saved"]
    assert store.load(table_id).last is None
