import asyncio

from companion.errors import StorageError
from companion.locale import translator
from companion.rules.commands import ChangeHp
from companion.server import feed as feed_module
from companion.server.feed import Feed
from companion.service.play import board, shown
from companion.service.request import REFEREE, Request
from companion.store.tables import Store, open_store
from tests import event_loop


def test_streams_share_one_wording_for_each_language(table, monkeypatch):
    worded = []

    def table_view(saved, tr, steps):
        worded.append((saved.revision, tr.language))
        return {"revision": saved.revision}

    async def watch():
        feed = Feed()
        streams = [
            feed.follow(REFEREE, Request(table, translator(code)), lambda: True)
            for code in ["en", "it"] * 5
        ]
        assert {await anext(stream) for stream in streams} == {
            b'retry: 1000\ndata: {"revision":0}\n\n'
        }
        open_store().submit(table, ChangeHp(0, -1))
        feed.changed(table)
        assert set(await asyncio.gather(*map(anext, streams))) == {b'data: {"revision":1}\n\n'}
        feed.end()
        assert [message for stream in streams async for message in stream] == []
        assert feed.streams == 0

    monkeypatch.setattr(shown, "table_view", table_view)
    event_loop.run(watch())
    assert worded == [(0, "en"), (0, "it"), (1, "en"), (1, "it")]


def test_a_stream_pings_sees_other_processes_and_ends_with_its_key(table, home, monkeypatch):
    async def watch():
        keys = ["valid"]
        stream = Feed().follow(REFEREE, Request(table), lambda: bool(keys))
        await anext(stream)
        assert await anext(stream) == b"event: ping\ndata: 0\n\n"
        elsewhere = Store(home / "tables.db")
        elsewhere.submit(table, ChangeHp(0, -1))
        elsewhere.database.close()
        assert (await anext(stream)).startswith(b"data: {")
        keys.clear()
        assert [message async for message in stream if message.startswith(b"data")] == []

    monkeypatch.setattr(feed_module, "PING_SECONDS", 0)
    event_loop.run(watch())


def test_a_backup_warning_comes_and_goes_while_the_table_stands_still(table):
    async def watch():
        stream, backups = Feed().follow(REFEREE, Request(table), lambda: True), open_store().backups

        async def view():
            while b"event: ping" in (message := await anext(stream)):
                pass
            return message

        assert b"notes" not in await view()
        backups.trouble = StorageError("No room.")
        assert b'"notes":{"backup_warning":"No room."}' in await view()
        backups.trouble = None
        assert b"notes" not in await view()

    event_loop.run(watch())


def test_idle_streams_do_not_each_look_at_their_game(table, monkeypatch):
    looks, reads, look, read = [], [], feed_module._state_of, board.table

    async def watch():
        feed = Feed()
        streams = [feed.follow(REFEREE, Request(table), lambda: True) for _ in range(20)]
        await asyncio.gather(*map(anext, streams))
        waiting = asyncio.gather(*(anext(stream, None) for stream in streams))
        while len(looks) < 10:
            await asyncio.sleep(0)
        assert len(reads) <= 2 * len(streams)
        feed.end()
        await waiting

    monkeypatch.setattr(feed_module, "_LOOK_SECONDS", 0.001)
    monkeypatch.setattr(feed_module, "PING_SECONDS", 3600)
    monkeypatch.setattr(feed_module, "_state_of", lambda each: looks.append(each) or look(each))
    monkeypatch.setattr(board, "table", lambda *asked: reads.append(asked) or read(*asked))
    event_loop.run(watch())
