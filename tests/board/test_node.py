"""Runs the JavaScript tests, which are the files named `*.test.js` under `tests/`."""

import os
import shutil
import subprocess

import pytest

from tests.serving import ROOT

FILES = sorted(str(path.relative_to(ROOT)) for path in (ROOT / "tests").rglob("*.test.js"))


@pytest.mark.skipif(not (shutil.which("node") or os.environ.get("CI")), reason="Needs Node.js.")
@pytest.mark.parametrize("file", FILES)
def test_javascript(file):
    ran = subprocess.run(["node", "--test", file], cwd=ROOT, capture_output=True, encoding="utf-8")
    assert ran.returncode == 0, ran.stdout + ran.stderr
