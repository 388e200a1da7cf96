"""The pocket edition in the place of the laptop, for tests that were written for that.

They make tables and decks in this process's store. Going to an address first sends those to the
worker, and from then on reading a table asks the worker. Nothing loads the page again, which would
start Python anew: a reload puts the screen up afresh.
"""

from contextlib import contextmanager
from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from companion.deck.library import export, recycle_bin, saved_decks
from companion.rules.formats import codec
from companion.store.tables import Store, open_store
from tests.deck.samples import draft

_LOAD, _OPEN_DRAFT = Store.load, saved_decks.open_draft


class StandIn:
    url = "the pocket edition"

    def __init__(self, device, scratch, monkeypatch):
        self._device, self._scratch, self._language = device, Store(scratch / "tables.db"), "en"
        self._sent, self._read, self._decks = {}, {}, set()
        self._clear()
        self._binned = {each["key"] for each in self._ask("", "decks")["deleted"]}
        page = device.page
        monkeypatch.setattr(page, "goto", self._goto)
        monkeypatch.setattr(page, "reload", self._reload)
        monkeypatch.setattr(page, "expect_response", self._expect_response)
        monkeypatch.setattr(Store, "load", lambda store, table: self._load(store, table))
        monkeypatch.setattr(saved_decks, "open_draft", self._open_draft)
        monkeypatch.setattr(recycle_bin, "deleted_decks", self._deleted_decks)

    def new_page(self, base_url, locale="en", viewport=None, reduced_motion=None):
        page, self._language = self._device.page, locale[:2]
        page.set_viewport_size(viewport or page.viewport_size)
        page.emulate_media(reduced_motion=reduced_motion)
        return page

    def _clear(self):
        """Delete the tables and decks of earlier tests."""
        for table in self._ask("", "library")["tables"]:
            if not table["deleted"]:
                self._ask(table["id"], "delete", {})
        for deck in self._ask("", "decks")["decks"]:
            self._ask("", "decks/delete", {"name": deck["name"]})

    def _ask(self, table, action, body=None):
        answer = self._device.ask(table, action, body)
        assert answer["code"] == 200, answer
        return answer

    def _send(self, table):
        """The worker plays the commands itself."""
        saved, steps = _LOAD(open_store(), table), open_store().history(table)
        first = steps[0].before if steps else saved.table
        blank = self._scratch.export(self._scratch.create(first.setup, saved.deck))
        there = self._sent[table] = self._ask("", "library/import", blank)["id"]
        for seen, step in enumerate(steps):
            sent = {"id": f"{there}-{seen}", "device": "test", "seen": seen}
            answer = self._ask(there, "commands", sent | {"command": codec.dump(step.command)})
            assert answer["status"] == "saved", answer["notice"]

    def _goto(self, address):
        for table in reversed(open_store().list()):
            if table.id not in self._sent:
                self._send(table.id)
        for name in set(saved_decks.deck_names()) - self._decks:
            self._decks.add(name)
            self._ask("", "decks/load", export.to_json(_OPEN_DRAFT(name)).decode())
        query = dict(parse_qsl(urlsplit(address).query))
        query = {name: self._sent.get(value, value) for name, value in query.items()}
        self._device.go(page="about")
        self._device.page.evaluate(
            "([code, theme]) => (app.host.setLanguage(code), app.host.setTheme(theme))",
            [query.pop("lang", self._language), query.pop("theme", "dark")],
        )
        self._device.go(**query)
        self._wait()

    def _reload(self):
        self._device.page.evaluate("app.host.reload()")
        self._wait()

    @contextmanager
    def _expect_response(self, _):
        yield
        self._wait()

    def _wait(self):
        """Until the screen is painted, and has what it asked for: the worker answers in order."""
        page = self._device.page
        expect(page.locator("main > *").first).to_be_attached()
        self._ask("", "decks")
        for _ in range(2):
            page.evaluate("new Promise(requestAnimationFrame)")

    def _load(self, store, table):
        if store is self._scratch or (table not in self._sent and self._is_local(table)):
            return _LOAD(store, table)
        there = self._sent.get(table, table)
        revision = self._ask(there, "")["view"]["revision"]
        if (table, revision) not in self._read:
            copy = self._scratch.import_(self._ask(there, "export")["text"].encode())
            self._read[table, revision] = _LOAD(self._scratch, copy)
        return replace(self._read[table, revision], id=table, revision=revision)

    def _is_local(self, table):
        return any(each.id == table for each in open_store().list())

    def _open_draft(self, name):
        return draft(self._ask("", "decks/export", {"name": name})["json"])

    def _deleted_decks(self):
        found = self._ask("", "decks")["deleted"]
        new = [each for each in found if each["key"] not in self._binned]
        return [recycle_bin.Deleted(each["name"], None) for each in new]
