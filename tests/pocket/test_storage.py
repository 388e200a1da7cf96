"""What was called saved is in the browser's storage, whatever else happens."""

import gzip
import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from companion.pocket import contents
from tests.browser.tablet import Tablet
from tests.pocket.device import ready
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
_FOLLOW = """(table) => void (window.unfollow = pocket.pocketTransport("en").follow(table, {
  view: (view) => (window.followed = view), alive() {}, ended() {},
}))"""
_NOTE_MODULES = """
globalThis.exportsOfModules = [];
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, [module, imports]) {
    exportsOfModules.push(...WebAssembly.Module.exports(module).map(({ name }) => name));
    return new Instance(module, imports);
  },
});"""
_SCRIPT = {"Content-Type": "text/javascript"}
IPAD = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/18.3 Safari"


@pytest.fixture
def page(new_page):
    return new_page(service_workers="block")


def probe_on(page):
    """Of a tab that has the real screens."""
    ready(page)
    page.evaluate("window.pocket = app")
    return Probe(page)


def test_two_tabs_never_overwrite_each_other(device):
    page = device.page
    first = probe_on(page)
    table = first.new_table()
    full = first.view(table)["hp"][0]
    page.evaluate(_FOLLOW, table)
    tab = page.context.new_page()
    tab.goto(device.host.url)
    expect(tab.get_by_role("alert")).to_contain_text("open in another tab")
    expect(tab.locator(".line")).to_have_count(0)
    second = probe_on(tab)
    assert first.hit(table)["status"] == "saved"
    assert not first.status["elsewhere"]

    device.go(table=table)
    tab.get_by_role("button", name="Use them here").tap()
    expect(page.get_by_role("alert")).to_contain_text("open in another tab")
    expect(Tablet(tab).hp("Ada")).to_have_text(str(full - 1))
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
    page.evaluate("unfollow()")
    Tablet(page).tap("Ada: lose 1 HP")
    assert first.view(table)["hp"][0] == full - 5


def test_on_an_ipad_python_runs_without_wasm_gc_and_a_full_storage_is_said(bare, new_page):
    page = new_page(service_workers="block", user_agent=IPAD)
    script = (contents.SITE / "edition.js").read_text("utf-8") + _NOTE_MODULES
    page.context.route("**/edition.js", lambda route: route.fulfill(body=script, headers=_SCRIPT))
    tools = page.context.new_cdp_session(page)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": bare.origin, "quotaSize": 2**20})
    probe = Probe(page, bare.url)
    table = probe.new_table()
    (engine,) = page.workers
    exports = engine.evaluate("exportsOfModules")
    assert exports and "trampoline_call" not in exports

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
    assert "Export your games" in answer["notice"]
    assert probe.ask("", "tables", {"seats": [{"name": "A"}, {"name": "B"}]})["code"] == 507
    view = probe.view(table)
    assert (view["revision"], view["hp"][0], probe.tables()) == (number, full - number % 2, [table])
    assert len(json.loads(probe.exported(table))["steps"]) == number

    tools.send("Storage.overrideQuotaForOrigin", {"origin": bare.origin})
    again = probe.hit(table, tap=str(number))
    assert (again["view"]["revision"], probe.status["full"]) == (number + 1, False)


def test_the_first_form_opens_whole_and_its_last_table_then_takes_taps_at_once(bare, page):
    text = gzip.decompress(Path(__file__).with_name("form-1.json.gz").read_bytes()).decode()
    page.goto(f"{bare.url}icon-64.png")
    page.evaluate(_PUT_BACK, [f"frontline-pocket:{bare.path}", text])
    probe, then = Probe(page, bare.url), json.loads(text)
    assert page.evaluate("pocket.lastTable()") == then["last"]
    assert sorted(probe.tables()) == sorted(then["exports"])
    for table, exported in then["exports"].items():
        now = json.loads(probe.exported(table))
        assert [step["time"] for step in now["steps"]] == exported["times"]
        assert probe.view(table)["hp"] == exported["hp"]
        assert probe.hit(table)["status"] == "saved"
    assert probe.ok("", "setup")["saved_decks"] == ["Club", "My box"]
    assert [card["title"] for card in probe.ok(table, "learnt")["learnt"]] == ["Mortar"]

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
