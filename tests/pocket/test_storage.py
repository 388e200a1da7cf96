"""What was called saved is in the browser's storage, whatever else happens."""

import gzip
import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.tablet import Tablet
from tests.pocket.probe import PATIENCE_MS, Probe

_PUT_BACK = """async ([name, text]) => {
  const { version, stores } = JSON.parse(text);
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => {
    for (const [store, records] of Object.entries(stores)) {
      const made = request.result.createObjectStore(store);
      const bytes = (value) => Uint8Array.from(atob(value), (c) => c.charCodeAt(0));
      for (const [key, value] of records) made.put(store === "blocks" ? bytes(value) : value, key);
    }
  };
  await new Promise((done) => (request.onsuccess = done));
  request.result.close();
}"""
_FOLLOW = """(table) => void pocket.pocketTransport("en").follow(table, {
  view: (view) => (window.followed = view), alive() {}, ended() {},
})"""


@pytest.fixture
def page(new_page):
    return new_page(service_workers="block")


def test_two_tabs_never_overwrite_each_other(bare, page):
    first = Probe(page, bare.url)
    table = first.new_table()
    full = first.view(table)["hp"][0]
    page.evaluate(_FOLLOW, table)
    second = Probe(page.context.new_page(), bare.url)
    second.until("pocket.status.elsewhere && pocket.status.engine === 'ready'")
    assert first.hit(table)["status"] == "saved"
    assert not first.status["elsewhere"]

    second.page.evaluate("pocket.takeOver()")
    first.until("pocket.status.elsewhere")
    assert second.view(table)["hp"][0] == full - 1
    assert second.hit(table)["view"]["hp"][0] == full - 2

    # A tab that was frozen with a tap in its engine has no say in when that is saved.
    (engine,) = page.workers
    tap = {"type": "change_hp", "seat": 0, "delta": -1}
    body = json.dumps({"id": "late", "device": "a", "seen": 0, "command": tap})
    question = {"table": table, "action": "commands", "language": "en", "body": body}
    engine.evaluate("question => onmessage({data: {id: 0, question}})", question)
    assert second.hit(table)["status"] == "saved"

    second.page.close()
    first.until(f"!pocket.status.elsewhere && followed.hp[0] === {full - 4}")


def test_a_full_storage_is_said_and_nothing_runs_ahead_of_it(bare, page):
    tools = page.context.new_cdp_session(page)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": bare.origin, "quotaSize": 2**20})
    probe = Probe(page, bare.url)
    table = probe.new_table()
    full = probe.view(table)["hp"][0]
    fill = """async () => {
      const cache = await caches.open("other");
      const noise = () => new Response(crypto.getRandomValues(new Uint8Array(9000)));
      for (let n = 0; ; n++) await cache.put(`/${n}`, noise());
    }"""
    page.evaluate(f"({fill})().catch(() => {{}})")
    for number in range(500):  # The browser counts its room only now and then.
        answer = probe.hit(table, delta=1 if number % 2 else -1, tap=str(number))
        if answer["code"] != 200:
            break
    assert (answer["code"], answer["status"], probe.status["full"]) == (507, "failed", True)
    assert "Export your tables" in answer["notice"]
    assert probe.ask("", "tables", {"seats": [{"name": "A"}, {"name": "B"}]})["code"] == 507
    view = probe.view(table)
    assert (view["revision"], view["hp"][0], probe.tables()) == (number, full - number % 2, [table])
    assert len(json.loads(probe.ok(table, "export")["text"])["steps"]) == number

    tools.send("Storage.overrideQuotaForOrigin", {"origin": bare.origin})
    again = probe.hit(table, tap=str(number))
    assert (again["view"]["revision"], probe.status["full"]) == (number + 1, False)


def test_the_last_table_shows_and_takes_taps_before_the_engine_is_there(bare, page):
    probe = Probe(page, bare.url)
    table = probe.new_table()
    probe.view(table)
    hp = probe.hit(table)["view"]["hp"][0]
    assert page.evaluate("pocket.lastTable()") == table

    held = []
    page.context.route("**/python.bin", lambda route: held.append(route))
    probe = Probe(page, f"{bare.url}?table={table}")
    tablet = Tablet(page)
    expect(tablet.hp("Ada")).to_have_text(str(hp))
    tablet.tap("Ada: lose 1 HP", settle=False)
    expect(tablet.hp("Ada")).to_have_text(str(hp - 1))
    assert probe.status["engine"] == "starting"
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    expect(tablet.board).to_have_attribute("data-waiting", "0", timeout=PATIENCE_MS)
    assert probe.view(table)["hp"][0] == hp - 1

    probe.ok(table, "delete", {})
    assert page.evaluate("pocket.lastTable()") is None


@pytest.mark.parametrize("missing", ["python.bin", "pyodide.asm.wasm", "mirror.js"])
def test_an_engine_that_cannot_start_says_so(bare, page, missing):
    page.context.route(f"**/{missing}", lambda route: route.fulfill(status=404))
    probe = Probe(page, bare.url)
    answer = probe.ask("", "setup")
    assert (answer["code"], probe.status["engine"]) == (503, "failed")
    assert "Reload" in answer["notice"]


def test_what_the_first_form_stored_opens_whole(bare, page):
    text = gzip.decompress(Path(__file__).with_name("form-1.json.gz").read_bytes()).decode()
    page.goto(f"{bare.url}icon-64.png")
    page.evaluate(_PUT_BACK, [f"frontline-pocket:{bare.path}", text])
    probe, then = Probe(page, bare.url), json.loads(text)
    assert page.evaluate("pocket.lastTable()") == then["last"]
    assert sorted(probe.tables()) == sorted(then["exports"])
    for table, exported in then["exports"].items():
        now = json.loads(probe.ok(table, "export")["text"])
        assert [step["time"] for step in now["steps"]] == exported["times"]
        assert probe.view(table)["hp"] == exported["hp"]
        assert probe.hit(table)["status"] == "saved"
    assert probe.ok("", "setup")["saved_decks"] == ["Club", "My box"]
    assert [card["title"] for card in probe.ok(table, "learnt")["learnt"]] == ["Mortar"]
