"""Peak memory and time of importing a box of phone photos, by command and on the import page.

    python benchmarks/import_photos.py [--heic] [--photos 163] [--only folder zip ...]

Needs Linux, about 1.5 GB of temporary space and, for the page, Playwright and Chromium.
"""

import argparse
import io
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
import zipfile
from pathlib import Path

import pillow_heif
from PIL import Image, ImageChops

_FRONTLINE = [sys.executable, "-c", "from companion.cli.main import main; exit(main())"]
_DESIGNS = 4
_WAYS = ("folder", "zip", "export", "page", "page-zip")


def _photo(heic: bool) -> bytes:
    """12 megapixels, with detail that outlasts the reduction and a sensor's grain."""
    bands = [Image.effect_noise((380, 500), 50).resize((3024, 4032)) for _ in "RGB"]
    grain = Image.effect_noise((3024, 4032), 3 if heic else 7).convert("RGB")
    image, file = ImageChops.add(Image.merge("RGB", bands), grain, offset=-128), io.BytesIO()
    if heic:
        pillow_heif.from_pillow(image).save(file, quality=57, enc_params={"preset": "ultrafast"})
    else:
        image.save(file, "JPEG", quality=88)
    return file.getvalue()


def _make_box(work: Path, photos: int, heic: bool) -> None:
    designs = [_photo(heic) for _ in range(_DESIGNS)]
    (work / "box").mkdir()
    with zipfile.ZipFile(work / "box.zip", "w") as archive:
        for number in range(photos):
            path = work / "box" / f"IMG_{number:04}.{'HEIC' if heic else 'JPG'}"
            path.write_bytes(designs[number % _DESIGNS])
            archive.write(path, path.name)
    print(f"{photos} photos, {(work / 'box.zip').stat().st_size / 1e6:.0f} MB", flush=True)


def _peak(pid: int) -> int:
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) * 1024 if found else 0


def _report(label: str, start: float, peak: int) -> None:
    print(f"{label:28} {time.perf_counter() - start:6.1f} s {peak / 1e6:6.0f} MB", flush=True)


def _command(label: str, *arguments: object) -> None:
    start, peak = time.perf_counter(), 0
    process = subprocess.Popen(
        [*_FRONTLINE, "deck", *map(str, arguments)], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    while process.poll() is None:  # Its own peak: `ru_maxrss` would start from this process's.
        peak = max(peak, _peak(process.pid))
        time.sleep(0.01)
    _, errors = process.communicate()
    if process.returncode:
        sys.exit(errors.decode())
    _report(label, start, peak)


def _exports(work: Path) -> None:
    for suffix in ("json", "csv", "xlsx"):
        file = work / f"deck.{suffix}"
        _command(f"export {suffix}", "export", "--deck", "box", "--out", file)
        _command(
            f"read back {file.stat().st_size / 1e6:.0f} MB",
            "export",
            "--deck",
            file,
            "--out",
            work / "again.json",
        )
        if (work / "again.json").read_bytes() != (work / "deck.json").read_bytes():
            sys.exit(f"The {suffix} export reads back as another deck.")


def _page(label: str, files: list[Path]) -> None:
    from playwright.sync_api import sync_playwright
    from table_speed import chromium

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = subprocess.Popen(
        [*_FRONTLINE, "serve", "--no-browser", "--port", str(port)], stdout=subprocess.DEVNULL
    )
    try:
        while server.poll() is None:
            try:
                urllib.request.urlopen(f"http://127.0.0.1:{port}/_stcore/health").close()
                break
            except OSError:
                time.sleep(0.2)
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=chromium()).new_page()
            page.set_default_timeout(900_000)
            page.goto(f"http://127.0.0.1:{port}/decks?import=1")
            page.get_by_test_id("stFileUploader").wait_for()
            start = time.perf_counter()
            page.locator("input[type=file]").set_input_files(files)
            page.get_by_role("button", name="Save the deck").click()
            page.get_by_role("button", name="1× IMG 0009").wait_for()
            _report(label, start, _peak(server.pid))
    finally:
        server.terminate()
        server.wait()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--heic", action="store_true")
    parser.add_argument("--photos", type=int, default=163)
    parser.add_argument("--only", nargs="+", choices=_WAYS, default=_WAYS)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        os.environ["FRONTLINE_HOME"] = str(work / "home")
        _make_box(work, args.photos, args.heic)
        if {"folder", "export"} & set(args.only):
            _command("import a folder", "import", work / "box")
        if "zip" in args.only:
            _command("import a zip", "import", work / "box.zip", "--name", "zipped")
        if "export" in args.only:
            _exports(work)
        if "page" in args.only:
            _page("the page, loose photos", sorted((work / "box").iterdir()))
        if "page-zip" in args.only:
            os.environ["FRONTLINE_HOME"] = str(
                work / "empty home"
            )  # The deck "box" is not saved here.
            _page("the page, a zip", [work / "box.zip"])


if __name__ == "__main__":
    main()
