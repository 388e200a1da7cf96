"""The service worker: one visit is enough, and a new version waits its turn.

These sites have no Python. test_screens_game.py plays offline on the real one.
"""

from pathlib import Path

import pytest

from companion.pocket import contents
from companion.pocket.build import write_site
from tests.pocket.hosting import Host
from tests.pocket.probe import Probe

WORDS = "words/en.json"
_ENGINE = b"""import { address } from "./edition.js";
const response = await fetch(address("python.bin"));
postMessage(response.ok ? { ready: true } : { fault: "python.bin" });"""
_FETCH = "path => fetch(pocket.address(path)).then((answer) => answer.text(), () => null)"
_DATABASE = """async () => {
  const { database } = await import(pocket.address("pocket/site/storage.js"));
  return (await database()).name;
}"""
_LOOK_FOR_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  const next = registration.installing;
  while (next?.state === "installing") await new Promise((done) => (next.onstatechange = done));
}"""


def small_site(out, words=b"{}"):
    app = {f"pocket/site/{path.name}": path.read_bytes() for path in contents.SITE.glob("*.js")}
    app |= {f"shell/{name}": b"/**/" for name in ("app.css", "browser.js", "theme.js")}
    app |= {"pocket/site/worker.js": _ENGINE, "python.bin": b"Python", WORDS: words}
    extras = {"all-icons.json": b'{"yurt":"<svg/>"}', "box/en/a4/mat.pdf": b"%PDF"}
    page = Path(__file__).with_name("probe.html").read_text("utf-8")
    version = write_site(out, page, app, extras).version
    script = (out / "sw.js").read_text("utf-8")
    (out / "sw.js").write_text(script.replace("[500, 2000, 5000]", "[1]"), "utf-8")  # The pauses.
    return version


def started(page, url):
    probe = Probe(page, url)
    probe.until("pocket.status.engine !== 'starting' && pocket.status.offline !== 'pending'")
    assert probe.status["engine"] == "ready"
    return probe


@pytest.fixture
def host(tmp_path):
    small_site(tmp_path / "first")
    with Host(tmp_path / "first") as host:
        yield host


def test_one_visit_is_enough_and_an_update_waits_its_turn(host, new_page, tmp_path):
    page = new_page()
    old = started(page, host.url)
    first, database = page.evaluate("pocket.edition.version"), page.evaluate(_DATABASE)
    assert (old.status["offline"], old.status["download"]) == ("ready", None)
    progress = [each["done"] / each["total"] for each in page.evaluate("pocket.downloads")]
    assert progress == sorted(progress) and 0.9 < progress[-1] <= 1
    assert sum(path.endswith("python.bin") for path in host.asked) == 1
    assert [path for path in host.asked if path.endswith((".pdf", "all-icons.json"))] == []
    assert all(path.startswith(host.path) for path in host.asked)

    # A host that is half-way through an upload, or serves a stale file.
    folder = host.folders[host.path] = tmp_path / "second"
    second = small_site(folder, b'{"a":"b"}')
    (folder / second / WORDS).write_text("{}")
    host.asked.clear()
    page.evaluate(_LOOK_FOR_UPDATE)
    assert not old.status["update"]

    (folder / second / WORDS).write_text('{"a":"b"}')
    page.evaluate(_LOOK_FOR_UPDATE)
    old.until("pocket.status.update")
    assert not any(path.endswith("python.bin") for path in host.asked)
    assert page.evaluate(_FETCH, "../box/en/a4/mat.pdf") == "%PDF"
    assert page.evaluate(_FETCH, "icons/yurt.svg") == "<svg/>"

    host.stop()
    new = started(page.context.new_page(), host.url)
    assert new.page.evaluate("pocket.edition.version") == first
    new.until("pocket.status.update")
    with new.page.expect_navigation():
        new.page.evaluate("void pocket.takeUpdate()")
    new.until("pocket.status.engine === 'ready' && pocket.status.elsewhere")
    assert new.page.evaluate("pocket.edition.version") == second
    assert (new.page.evaluate(_FETCH, WORDS), page.evaluate(_FETCH, WORDS)) == ('{"a":"b"}', "{}")
    assert new.page.evaluate(_FETCH, "../box/en/a4/mat.pdf") == "%PDF"
    assert new.page.evaluate(_DATABASE) == database

    page.close()
    new.until("!pocket.status.elsewhere")
    new.page.evaluate("""async () => {
      const start = () => fetch(pocket.address("python.bin"), { method: "HEAD" });
      for (let n = 0; n < 5000 && (await caches.keys()).length > 1; n++) await start();
    }""")
    assert len(new.page.evaluate("caches.keys()")) == 1
    assert new.page.evaluate(_FETCH, WORDS) == '{"a":"b"}'


def test_a_copy_in_a_folder_of_another_is_on_its_own(host, new_page):
    host.folders["/"] = host.folders[host.path]
    outer = started(new_page(), f"{host.origin}/")
    inner = started(outer.page.context.new_page(), f"{host.url}index.html")
    assert outer.page.evaluate(_DATABASE) != inner.page.evaluate(_DATABASE)
    assert len(inner.page.evaluate("navigator.locks.query()")["held"]) == 4
    host.stop()
    for probe in (outer, inner):
        assert started(probe.page, probe.page.url).status["offline"] == "ready"
        assert probe.page.evaluate(_FETCH, WORDS) == "{}"


def test_a_download_that_is_cut_off_is_made_again(host, new_page):
    host.cut_off = ["python.bin"]
    probe = started(new_page(), host.url)
    assert (probe.status["offline"], host.cut_off) == ("ready", [])
    host.stop()
    started(probe.page, host.url)


def test_an_install_that_fails_is_said_and_made_again_with_the_connection(host, new_page):
    host.cut_off = ["en.json"] * 2
    probe = started(new_page(), host.url)
    assert probe.status["offline"] == "unavailable"
    probe.page.evaluate("dispatchEvent(new Event('online'))")
    probe.until("pocket.status.offline === 'ready'")
