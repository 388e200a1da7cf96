"""One short game in WebKit, begun on the plain page and ended inside Streamlit's."""

from companion.rules.table.setup import new_setup
from companion.store.tables import open_store
from tests.serving import Server
from tests.webkit.referee import Referee


def test_a_game_to_its_winner(webkit, home):
    store, referee = open_store(), Referee(webkit)
    table_id = store.create(new_setup(["Ada", "Lev", "Gio"], hp=[1, 2, 9]))

    with Server(home) as server:
        webkit.get(f"{server.url}/board?table={table_id}")
        referee.press("Lay a target on position 2")
        referee.press("Ada, position 1", "Lev, position 2")
        referee.button("Ada, position 2")
        referee.press("Gio: lose 1 HP")
        referee.until(lambda: store.load(table_id).table.hp[2] == 8, "Gio's wound")
        referee.press("Impact")
        referee.sees("Round 2", "h1")
        assert store.load(table_id).table.hp[0] == 0
        referee.press("Menu")
        referee.sees("History", "dialog")
        referee.press("Close", "Undo")
        referee.sees("Round 1", "h1")

        webkit.get(f"{server.url}/?table={table_id}")
        referee.press("Impact")
        referee.sees("Round 2", "h1")
        referee.press("Lay a target on position 2", "Impact")
        referee.sees("Gio wins")
        assert webkit.current_url == f"{server.url}/?table={table_id}"

        webkit.get(f"{server.url}/tables")
        referee.sees("Ada, Lev, Gio", "li")
    assert store.load(table_id).table.winners == (2,)
