"""All that we take from Streamlit's private parts.

Streamlit is pinned to one minor release because of this file. Whatever it relies on is checked as
the app starts, since a patch on a name that has gone would otherwise do nothing, in silence.
"""

import gc
import io
import os
import re
import shutil
import socket
import tempfile
import weakref
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import IO, Any

import streamlit
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from streamlit import config, file_util, net_util
from streamlit.config_option import ConfigOption
from streamlit.delta_generator import DeltaGenerator
from streamlit.elements.widgets import file_uploader
from streamlit.runtime.uploaded_file_manager import UploadedFile, UploadedFileRec

Container = DeltaGenerator
"""What `st.container` returns."""

PUBLIC_PATHS = re.compile(r"/(static|_stcore/bidi-components)/.*|/_stcore/health")
"""Streamlit's routes that hold nobody's data."""

DOWNLOADS = "/media/"
"""Where the files of its download buttons are."""

HOST_CONFIG_PATH = "/_stcore/host-config"
HOST_CONFIG = {
    "allowedOrigins": [],
    "useExternalAuthToken": False,
    "enableCustomParentMessages": False,
    "enforceDownloadInNewTab": False,
    "metricsUrl": "off",
    # Streamlit's "connection error" dialog would freeze the board while the server is away.
    "blockErrorDialogs": True,
}

_SMALL_UPLOAD = 100_000

# Streamlit remembers a theme for each page and would follow the system, so it is told ours first.
_THEME = """<script>
      try {
        const name = document.documentElement.dataset.theme === "light" ? "Light" : "Dark";
        localStorage.setItem(`stActiveTheme-${location.pathname}-v2`, JSON.stringify(name));
      } catch {}
    </script>"""

# Modules run in the order of their tags, so this one runs before Streamlit's.
_POLYFILLS = '<script type="module" src="/shell/iterators.js"></script>'


def _gone(what: str) -> RuntimeError:
    return RuntimeError(
        f"Streamlit {streamlit.__version__} no longer has {what}: see {Path(__file__).name}."
    )


def _patch(module: ModuleType | type, name: str, replacement: object) -> None:
    if not hasattr(module, name):
        raise _gone(f"{module.__name__}.{name}")
    setattr(module, name, replacement)


def _replace(html: str, marker: str, replacement: str) -> str:
    if marker not in html:
        raise _gone(f"{marker} in its index.html")
    return html.replace(marker, replacement)


@cache
def page_html(language: str, head: str, no_script: str) -> str:
    """Streamlit's one HTML page, with our language, head and `<noscript>`."""
    html = (Path(file_util.get_static_dir()) / "index.html").read_text(encoding="utf-8")
    html = _replace(html, '<html lang="en">', f'<html lang="{language}">')
    html = _replace(html, "<title>Streamlit</title>", f"{head}\n    {_THEME}\n    {_POLYFILLS}")
    theirs = re.search("<noscript>.*</noscript>", html, re.DOTALL)
    return _replace(html, theirs[0] if theirs else "<noscript>", no_script)


def set_defaults(defaults: Mapping[str, object]) -> None:
    """Apply settings wherever the user has made none, now and after any reload."""

    def apply() -> None:
        for name, value in defaults.items():
            if not config.is_manually_set(name):  # Raises for a name that is gone.
                config.set_option(name, value, ConfigOption.STREAMLIT_DEFINITION)

    apply()
    config.on_config_parsed(apply, force_connect=True)


def listening() -> tuple[str, int, str]:
    """The address that the server listens on, its port, and "http" or "https"."""
    scheme = "https" if config.get_option("server.sslCertFile") else "http"
    return config.get_option("server.address") or "", config.get_option("server.port"), scheme


def tls_files() -> tuple[str | None, str | None]:
    """The certificate and its key, if the server uses https."""
    return config.get_option("server.sslCertFile"), config.get_option("server.sslKeyFile")


def set_flags(flags: dict[str, Any]) -> None:
    """Apply settings as if `streamlit run` had been given them."""
    config.get_config_options(force_reparse=True, options_from_flags=flags)


def forbid_address_look_ups() -> None:
    """Streamlit finds this machine's address by asking other hosts."""
    for name in ("get_external_ip", "get_internal_ip"):
        _patch(net_util, name, lambda: None)


@cache
def scratch() -> tempfile.TemporaryDirectory[str]:
    """For uploads, and what is made of them, while the server runs."""
    return tempfile.TemporaryDirectory(prefix="frontline-", ignore_cleanup_errors=True)


def clear_scratch() -> None:
    """A server that is stopped by a signal never gets to Python's own clearing up."""
    scratch().cleanup()
    scratch.cache_clear()


class _Spooled:
    """Stands for an upload's bytes, which lie in a temporary file for as long as this lives."""

    def __init__(self, source: IO[bytes]) -> None:
        handle, name = tempfile.mkstemp(dir=scratch().name)
        self.path = Path(name)
        weakref.finalize(self, self.path.unlink, missing_ok=True)
        with os.fdopen(handle, "wb") as file:
            shutil.copyfileobj(source, file)
            self._size = file.tell()

    def __len__(self) -> int:
        return self._size

    def __deepcopy__(self, memo: object) -> "_Spooled":
        return self


class _Upload(UploadedFile):
    """Read it with `getvalue` or `open_upload`."""

    def __init__(self, record: UploadedFileRec, urls: Any) -> None:
        self.spooled = record.data if isinstance(record.data, _Spooled) else None
        super().__init__(record._replace(data=b"") if self.spooled else record, urls)
        self.size = len(record.data)

    def getvalue(self) -> bytes:
        return self.spooled.path.read_bytes() if self.spooled else super().getvalue()


def open_upload(file: UploadedFile) -> IO[bytes]:
    """An upload's bytes, without holding them all in memory."""
    if isinstance(file, _Upload) and file.spooled:
        return file.spooled.path.open("rb")
    return io.BytesIO(file.getvalue())


def keep_uploads_on_disk() -> None:
    """Streamlit holds every upload in memory, and a box of phone photos is 650 MB."""

    async def read(upload: UploadFile) -> object:
        if (upload.size or 0) > _SMALL_UPLOAD:
            return await run_in_threadpool(_Spooled, upload.file)
        return upload.file.read()

    _patch(UploadFile, "read", read)  # Only Streamlit's route takes forms.
    _patch(file_uploader, "UploadedFile", _Upload)


def send_without_delay(port: int) -> None:
    """Turn off Nagle's algorithm, which holds each answer's body back for 40 ms.

    Connections inherit this from the listening socket. `streamlit run` makes that before it imports
    the app and offers no way to it, so it is picked out from the process's objects.
    """
    for found in gc.get_objects():
        if type(found) is socket.socket:
            with suppress(OSError):  # Closed, or not TCP.
                if found.getsockname()[1:2] == (port,):
                    found.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
