"""`frontline pocket`: what it writes, and what it says when it cannot."""

import io
import json
import mimetypes
import re
import socket
import sys
import tarfile
import threading

import httpx
import pytest

from companion.cli.main import main
from companion.pocket import build, bundle, cache, preview, runtime
from companion.pocket.build import write_site
from companion.printing.output import write_files
from tests.test_install import LAUNCH, OFFLINE, PIP, run, source, wheel  # noqa: F401


def listed(site):
    return json.loads(re.search("self.EDITION = (.*);", (site / "sw.js").read_text())[1])


@pytest.fixture
def pyodide(site, tmp_path):
    write_files(tmp_path / "package", runtime.runtime_files().items())
    return tmp_path / "package"


@pytest.fixture
def refusal(tmp_path, capsys):
    def refused(*more, out=tmp_path / "out"):
        assert main(["pocket", "--out", str(out), *map(str, more)]) == 2
        return capsys.readouterr().err

    return refused


def test_the_service_worker_knows_every_file_and_the_first_visit_is_small(site):
    files = listed(site)["files"]
    found = {path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file()}
    assert found == {*files, "sw.js"}
    assert sum(packed for _, _, packed in files.values()) < 9_900_000
    pdfs = {f"box/{code}/{paper}/cards.pdf" for code in ("en", "it") for paper in ("a4", "letter")}
    assert pdfs < found
    later = [name for name in files if "reinforcements-" in name]
    assert len(later) == 12 and not any(files[name][2] for name in later)


def test_the_page_and_the_manifest_lead_only_to_the_sites_own_files(site):
    manifest = json.loads((site / "manifest.webmanifest").read_text())
    page = (site / "index.html").read_text("utf-8")
    addresses = re.findall(r'(?:href=|src=|url\()"([^"]+)"', page)
    for address in [*addresses, *(icon["src"] for icon in manifest["icons"])]:
        assert not address.startswith("/") and (site / address).is_file(), address
    assert (manifest["start_url"], manifest["display"]) == ("./", "standalone")


def test_the_licences_are_there(site):
    text = next(site.glob("app-*/licences.txt")).read_text("utf-8")
    for words in ("MIT License", "Mozilla Public", "PYTHON SOFTWARE", "OPEN FONT", "Porter"):
        assert words in text
    assert "Apache" in text and "openpyxl" in text


def test_nothing_that_our_code_imports_is_left_out(site):
    files = bundle.sources(runtime.runtime_files()[runtime.STDLIB])
    only_for_pictures = {"PIL", "pillow_heif", "reportlab", "material_design_icons_pack"}
    done_without = {"platformdirs", "polib", "xlrd", *only_for_pictures}
    for name in files:
        if name.startswith("companion/") and name.endswith(".py"):
            for module in bundle.imported_by(files[name]):
                path, top = module.replace(".", "/"), module.split(".")[0]
                assert not bundle.UNUSED.match(f"{path}.py"), f"{name} imports {module}"
                known = {*sys.stdlib_module_names, *bundle.LIBRARIES, *done_without}
                assert top in {*known, "companion", "printables", "snowballstemmer"}, name


def test_what_starts_is_compiled(site):
    with tarfile.open(next(site.glob("app-*/python.bin"))) as archive:
        names = set(archive.getnames())
    assert {"companion/rules/decide.pyc", "dataclasses.pyc", "companion/locale/it.mo"} < names


def test_an_installed_wheel_builds_the_same_site(site, source, pyodide, tmp_path):  # noqa: F811
    target = tmp_path / "installed"
    package = wheel(source, tmp_path)
    run(*PIP, "install", *OFFLINE, "--no-compile", "--target", target, package, cwd=tmp_path)
    frontline = [sys.executable, "-c", LAUNCH, target]
    said = run(*frontline, "pocket", "--out", "out", "--runtime", pyodide.parent, cwd=tmp_path)
    assert "--serve" in said
    assert listed(tmp_path / "out") == listed(site)


def test_a_new_build_replaces_only_the_old_one(tmp_path):
    out = tmp_path / "out"
    old = write_site(out, "<!-- head -->", {"a.js": b"1"}, {})
    (out / "CNAME").write_text("club.example")
    new = write_site(out, "<!-- head -->", {"a.js": b"2"}, {})
    assert old.version != new.version
    assert [path.name for path in out.glob("app-*")] == [new.version]
    assert (out / "CNAME").exists()


def test_serve_sends_scripts_as_scripts_whatever_the_system_says(tmp_path, monkeypatch, capsys):
    types = {"a.js": "javascript", "a.mjs": "javascript", "a.wasm": "wasm", "a.css": "css"}
    served = {}

    def until_ctrl_c(server):
        address = re.search(r"Try it at (\S+),", capsys.readouterr().out)[1]
        (version,) = (path.name for path in tmp_path.glob("app-*"))
        for name in types:
            threading.Thread(target=server.handle_request).start()
            answer = httpx.get(f"{address}/{version}/{name}", trust_env=False)
            served[name] = answer.headers["Content-Type"].split("/")[1]
        raise KeyboardInterrupt

    for name in types:
        monkeypatch.setitem(mimetypes.types_map, name[1:], "text/plain")
    files = dict.fromkeys(types, b"1")
    monkeypatch.setattr(build, "build", lambda out, _: write_site(out, "", files, {}))
    monkeypatch.setattr(preview.Server, "serve_forever", until_ctrl_c)
    assert main(["pocket", "--out", str(tmp_path), "--serve", "--port", "0"]) == 0
    assert served == types


def test_a_port_that_is_taken_is_named_before_anything_is_built(refusal, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert f"Port {port} cannot be used" in refusal("--serve", "--port", port)
    assert not (tmp_path / "out").exists()


def test_somebody_elses_folder_is_left_alone(refusal, tmp_path):
    (tmp_path / "index.html").write_text("mine")
    (tmp_path / "sw.js").write_text("mine")
    assert "holds other files, such as index.html" in refusal(out=tmp_path)
    assert "is a file, but a folder is needed" in refusal(out=tmp_path / "sw.js")
    assert (tmp_path / "index.html").read_text() == "mine"


def test_a_wrong_runtime_is_named(refusal, pyodide, tmp_path):
    assert "has no pyodide.mjs" in refusal("--runtime", tmp_path / "nowhere")
    (pyodide / "pyodide.asm.wasm").write_bytes(b"\0asm")
    assert re.search(r"asm\.wasm from .* is not that of Pyodide 314", refusal("--runtime", pyodide))
    assert not (tmp_path / "out").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="stands a shell script in for npm")
def test_npm_that_is_missing_or_fails_is_named(refusal, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "npm was not found" in refusal()
    (tmp_path / "npm").write_text("#!/bin/sh\necho 'npm error code ENOTFOUND' >&2\nexit 1\n")
    (tmp_path / "npm").chmod(0o755)
    assert re.search("npm could not fetch pyodide@314.*\nnpm error code ENOTFOUND", refusal())


def test_without_node_the_python_stays_source(pyodide, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setenv("PATH", str(tmp_path))
    files, warning = bundle.bundle(runtime.runtime_files(pyodide))
    assert "Node.js was not found" in str(warning)
    with tarfile.open(fileobj=io.BytesIO(files["python.bin"])) as archive:
        assert "companion/pocket/worker.py" in archive.getnames()


def test_a_damaged_cache_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "user_cache_path", lambda *_, **__: tmp_path)
    assert cache.cached("kind", [b"a"], lambda: {"file": b"first"}) == {"file": b"first"}
    assert cache.cached("kind", [b"a"], lambda: {"file": b"second"}) == {"file": b"first"}
    (kept,) = tmp_path.iterdir()
    kept.write_bytes(kept.read_bytes().replace(b"first", b"worst"))
    assert cache.cached("kind", [b"a"], lambda: {"file": b"third"}) == {"file": b"third"}
