"""Pyodide, which is Python built for the browser: one pinned release, fetched with npm."""

import hashlib
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

from companion.errors import InputError
from companion.pocket.cache import cached

VERSION = "314.0.8"
DIGESTS = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
"""The SHA-256 of each file that we use."""
STDLIB = "python_stdlib.zip"
_PACKAGE = f"pyodide@{VERSION}"
_PATIENCE_SECONDS = 600


def _checked(files: dict[str, bytes], source: object) -> dict[str, bytes]:
    for name, digest in DIGESTS.items():
        if hashlib.sha256(files[name]).hexdigest() != digest:
            raise InputError(
                "{name} from {source} is not that of Pyodide {version}, which this edition needs.",
                name=name,
                source=source,
                version=VERSION,
            )
    return files


def _read(folder: Path) -> dict[str, bytes]:
    """The package's own folder, or the one in which it was unpacked or installed."""
    places = (folder, folder / "package", folder / "pyodide", folder / "node_modules" / "pyodide")
    place = next((each for each in places if (each / "pyodide.mjs").is_file()), folder)
    files = {}
    for name in DIGESTS:
        try:
            files[name] = (place / name).read_bytes()
        except OSError:
            raise InputError(
                "{folder} has no {name}. --runtime needs the unpacked npm package {package}.",
                folder=place,
                name=name,
                package=_PACKAGE,
            ) from None
    return _checked(files, place)


def _fetch() -> dict[str, bytes]:
    npm = shutil.which("npm")
    if npm is None:
        raise InputError(
            "npm was not found, and it is needed to fetch Pyodide. Install Node.js, which includes "
            "it, or give --runtime the unpacked npm package {package}.",
            package=_PACKAGE,
        )
    with tempfile.TemporaryDirectory() as scratch:
        command = [npm, "pack", _PACKAGE, "--ignore-scripts", "--loglevel=error"]
        try:
            subprocess.run(
                command, cwd=scratch, capture_output=True, check=True, timeout=_PATIENCE_SECONDS
            )
            with tarfile.open(Path(scratch, f"pyodide-{VERSION}.tgz")) as archive:
                members = {name: archive.extractfile(f"package/{name}") for name in DIGESTS}
                files = {name: file.read() if file else b"" for name, file in members.items()}
        except (OSError, KeyError, EOFError, tarfile.TarError, subprocess.SubprocessError) as error:
            said = (getattr(error, "stderr", None) or b"").decode(errors="replace").strip()
            raise InputError(
                "npm could not fetch {package}. Check the connection, or use --runtime.\n{cause}",
                package=_PACKAGE,
                cause="\n".join(said.splitlines()[:4]) or error,
            ) from None
    return _checked(files, "npm")


def runtime_files(folder: Path | None = None) -> dict[str, bytes]:
    """From this folder, or else from npm, which is asked only once."""
    if folder:
        return _read(folder)
    return _checked(cached("pyodide", [each.encode() for each in DIGESTS.values()], _fetch), "npm")
