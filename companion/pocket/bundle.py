"""All the Python that the worker runs, as one gzipped tar file.

Pyodide's standard library is source, and compiling it is most of its start. So what the worker
imports at its start is compiled here, by the same Pyodide under Node. What it has no use for is
left out.
"""

import ast
import gzip
import io
import re
import shutil
import subprocess
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from importlib import resources
from pathlib import Path

from companion.errors import WordedError
from companion.explain.search.terms import algorithm_of
from companion.locale import compiled, languages
from companion.pocket.cache import cached
from companion.pocket.runtime import STDLIB
from companion.printing.output import write_files

ROOT = Path(__file__).parent.parent.parent
_NAME = "python.bin"  # A host that saw `.gz` might unpack it on the way, or might not.
_PATIENCE_SECONDS = 600
LIBRARIES = ("openpyxl", "et_xmlfile", "defusedxml", "webencodings", "htpy", "markupsafe")
"""Those that read users' files, and those that build HTML."""
# Networks, processes, terminals, programmers' tools, and encodings in which no deck is read.
UNUSED = re.compile(
    r"""(_pydatetime|_pyio|_pyrepl|antigravity|argparse|bdb|cProfile|cmd|compileall|configparser
    |ctypes|doctest|email|ftplib|getopt|getpass|http|imaplib|mailbox|modulefinder|multiprocessing
    |netrc|optparse|pdb|pickletools|plistlib|poplib|profile|pstats|pty|pyclbr|pydoc|rlcompleter
    |shelve|smtplib|socketserver|symtable|tabnanny|tarfile|this|timeit|tomllib|trace|tracemalloc
    |tty|unittest|wave|wsgiref|xmlrpc|zipapp|zoneinfo|logging/(config|handlers)|importlib/metadata
    |urllib/(request|robotparser)|concurrent/(futures/process|interpreters)|asyncio/(windows|_+main)
    )([./]|_[a-z_]*\.py)
    |encodings/(?!__init__|aliases|ascii|utf_|latin_1|cp437|\w*escape)""",
    re.VERBOSE,
)
# The library's own `__init__` imports every language that it has.
_STEMMERS = """
from importlib import import_module
def algorithms():
    return {names}
def stemmer(name):
    module = import_module(f"snowballstemmer.{{name}}_stemmer")
    return getattr(module, name.title() + "Stemmer")()
"""
_NODE = """
import { readFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
pyodide.mountNodeFS("/bundle", "bundle");
pyodide.runPython(readFileSync("compile.py", "utf8"));
"""
_COMPILE = """
import sys
sys.dont_write_bytecode = True
sys.path.append("/bundle")
import companion.pocket.worker, snowballstemmer
for name in snowballstemmer.algorithms():
    snowballstemmer.stemmer(name)
loaded = [getattr(module, "__file__", None) or "" for module in list(sys.modules.values())]
import os, py_compile, re
for name in {found[2] for each in loaded if (found := re.search(r"(zip|^/bundle)/(.+)", each))}:
    path = f"/bundle/{name}"
    # Pyodide reads its own docstrings, and we rely on our assertions.
    strip = 0 if name.startswith(("companion", "pyodide", "_pyodide")) else 2
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(path, f"{path}c", name, True, strip, unchecked)
    os.unlink(path)
"""


class NodeError(WordedError):
    """Python could not be compiled."""


def imported_by(source: bytes) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def _our_modules() -> dict[str, bytes]:
    """The worker's module, and all of ours that it might import."""
    found: dict[str, bytes] = {}
    waiting, met = ["companion.pocket.worker"], set()
    while waiting:
        module = waiting.pop()
        if module in met or module.split(".")[0] not in ("companion", "printables"):
            continue
        met.add(module)
        waiting.append(module.rpartition(".")[0])
        stem = module.replace(".", "/")
        for name in (f"{stem}.py", f"{stem}/__init__.py"):
            # Where case is ignored, the class `Deck` would be taken for a module.
            if stem.islower() and (ROOT / name).is_file():
                found[name] = (ROOT / name).read_bytes()
                waiting += imported_by(found[name])
    return found


def _stemmers() -> dict[str, bytes]:
    folder = resources.files("snowballstemmer")
    wanted = sorted({algorithm_of(language) for language in languages()})
    names = [name for name in wanted if (folder / f"{name}_stemmer.py").is_file()]
    modules = ["among.py", "basestemmer.py", *(f"{name}_stemmer.py" for name in names)]
    files = {f"snowballstemmer/{name}": (folder / name).read_bytes() for name in modules}
    return files | {"snowballstemmer/__init__.py": _STEMMERS.format(names=names).encode()}


def sources(stdlib: bytes) -> dict[str, bytes]:
    """By their paths on `sys.path`."""
    with zipfile.ZipFile(io.BytesIO(stdlib)) as archive:
        files = {
            name: archive.read(name)
            for name in archive.namelist()
            if name.endswith(".py") and not UNUSED.match(name)
        }
    files |= _our_modules() | _stemmers()
    for library in LIBRARIES:
        folder = Path(str(resources.files(library)))
        for path in folder.rglob("*.py"):
            files[path.relative_to(folder.parent).as_posix()] = path.read_bytes()
    files |= {f"companion/locale/{code}.mo": compiled(code) for code in languages()[1:]}
    for pattern in ("companion/deck/*.csv", "printables/drawing/scenes/*.txt"):
        for path in ROOT.glob(pattern):
            files[path.relative_to(ROOT).as_posix()] = path.read_bytes()
    return files


def _compile(files: dict[str, bytes], runtime: dict[str, bytes]) -> dict[str, bytes]:
    node = shutil.which("node")
    if node is None:
        raise NodeError("Node.js was not found, so this site will start more slowly than it could.")
    with tempfile.TemporaryDirectory() as scratch:
        bundle = Path(scratch, "bundle")
        write_files(bundle, files.items())
        scripts = {"compile.mjs": _NODE.encode(), "compile.py": _COMPILE.encode()}
        write_files(Path(scratch), (runtime | scripts).items())
        try:
            subprocess.run(
                [node, "compile.mjs"],
                cwd=scratch,
                capture_output=True,
                check=True,
                timeout=_PATIENCE_SECONDS,
            )
        except (OSError, subprocess.SubprocessError) as error:
            said = (getattr(error, "stderr", None) or b"").decode(errors="replace")
            faults = [line[:200] for line in said.splitlines() if "Error" in line[:40]]
            raise NodeError(
                "Node.js could not run Pyodide, so this site will start more slowly than it could. "
                "Try version 20 or later.\n{cause}",
                cause="\n".join(faults[-3:]) or error,
            ) from None
        made = (path for path in bundle.rglob("*") if path.is_file())
        return {path.relative_to(bundle).as_posix(): path.read_bytes() for path in made}


def _packed(files: dict[str, bytes]) -> bytes:
    tar = io.BytesIO()
    with tarfile.open(fileobj=tar, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name in sorted(files, key=lambda name: (Path(name).suffix, name)):
            member = tarfile.TarInfo(name)
            member.size = len(files[name])
            archive.addfile(member, io.BytesIO(files[name]))
    return gzip.compress(tar.getvalue(), mtime=0)


def bundle(runtime: dict[str, bytes]) -> tuple[dict[str, bytes], WordedError | None]:
    """The file and, if it had to be left as source, why. That works alike, but starts slowly."""
    files = sources(runtime[STDLIB])
    inputs = [name.encode() + content for name, content in sorted(files.items())]

    def make() -> dict[str, bytes]:
        return {_NAME: _packed(_compile(files, runtime))}

    try:
        return cached("bytecode", [Path(__file__).read_bytes(), *inputs], make), None
    except NodeError as error:
        return {_NAME: _packed(files)}, error
