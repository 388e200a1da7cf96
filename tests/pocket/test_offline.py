"""The service worker: one visit is enough, and a new version waits its turn."""

import pytest

from tests.pocket.probe import Probe, probe_site

_FETCH = "path => fetch(pocket.address(path)).then((answer) => answer.text(), () => null)"
_LOOK_FOR_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  const next = registration.installing;
  while (next?.state === "installing") await new Promise((done) => (next.onstatechange = done));
}"""


def version_of(site):
    return next(site.glob("app-*")).name


def test_one_visit_is_enough_and_an_update_waits_its_turn(site, bare, new_page, tmp_path):
    page = new_page()
    old = Probe(page, bare.url)
    table = old.new_table()
    hp = old.hit(table)["view"]["hp"]
    assert (old.status["offline"], old.status["download"]) == ("ready", None)
    progress = [each["done"] / each["total"] for each in page.evaluate("pocket.downloads")]
    assert progress == sorted(progress) and progress[0] < 0.9 < progress[-1] <= 1
    assert sum(path.endswith(".wasm") for path in bare.asked) == 1
    assert [path for path in bare.asked if path.endswith((".pdf", "all-icons.json"))] == []
    assert all(path.startswith(bare.path) for path in bare.asked)

    # A host that is half-way through an upload, or serves a stale file.
    first, words = version_of(bare.folders[bare.path]), "words/en.json"
    second = probe_site(site, tmp_path / "second", {words: b'{"a":"b"}'})
    (second / version_of(second) / words).write_text("{}")
    bare.folders[bare.path] = second
    bare.asked.clear()
    page.evaluate(_LOOK_FOR_UPDATE)
    assert not old.status["update"]

    (second / version_of(second) / words).write_text('{"a":"b"}')
    page.evaluate(_LOOK_FOR_UPDATE)
    old.until("pocket.status.update")
    assert not any(path.endswith(".wasm") for path in bare.asked)
    assert page.evaluate(_FETCH, "../box/en/a4/mat.pdf").startswith("%PDF")
    assert "mdi-yurt" in page.evaluate(_FETCH, "icons/yurt.svg")

    bare.stop()
    new = Probe(page.context.new_page(), bare.url)
    assert new.page.evaluate("pocket.edition.version") == first
    new.until("pocket.status.update")
    with new.page.expect_navigation():
        new.page.evaluate("void pocket.takeUpdate()")
    new.until("pocket.status.engine === 'ready'")
    assert new.page.evaluate("pocket.edition.version") == version_of(second)
    assert (new.page.evaluate(_FETCH, words), page.evaluate(_FETCH, words)) == ('{"a":"b"}', "{}")
    assert new.page.evaluate(_FETCH, "../box/en/a4/mat.pdf").startswith("%PDF")
    assert old.hit(table)["view"]["hp"][0] == hp[0] - 1

    page.close()
    assert new.view(table)["hp"][0] == hp[0] - 1
    new.page.evaluate("""async () => {
      const start = () => fetch(pocket.address("python.bin"), { method: "HEAD" });
      for (let n = 0; n < 5000 && (await caches.keys()).length > 1; n++) await start();
    }""")
    assert len(new.page.evaluate("caches.keys()")) == 1
    assert new.page.evaluate(_FETCH, words) == '{"a":"b"}'


def test_a_copy_in_a_folder_of_another_is_on_its_own(bare, new_page):
    bare.folders["/"] = bare.folders[bare.path]
    outer = Probe(new_page(), f"{bare.origin}/")
    table = outer.new_table()
    inner = Probe(outer.page.context.new_page(), f"{bare.url}index.html")
    assert inner.tables() == []
    assert outer.tables() == [table]
    assert [each.status["elsewhere"] for each in (outer, inner)] == [False, False]
    bare.stop()
    for probe in (outer, inner):
        Probe(probe.page, probe.page.url).until("pocket.status.offline === 'ready'")
        assert probe.page.evaluate(_FETCH, "words/en.json") == "{}"


@pytest.mark.parametrize(
    ("granted", "vendor", "said"),
    [
        ("true", "Google Inc.", "persistent"),
        ("false", "Google Inc.", "refused"),
        ("false", "Apple Computer, Inc.", "safari"),
    ],
)
def test_the_answer_about_persistence_is_passed_on(bare, new_page, granted, vendor, said):
    page = new_page(service_workers="block")
    page.context.route("**/worker.js", lambda route: route.abort())
    page.add_init_script(f"""StorageManager.prototype.persist = async () => {granted};
        Object.defineProperty(navigator, "vendor", {{value: "{vendor}"}})""")
    probe = Probe(page, bare.url)
    probe.until("pocket.status.storage !== 'unknown' && pocket.status.offline === 'unavailable'")
    assert probe.status["storage"] == said
