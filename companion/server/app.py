"""Puts the app together, the same way for `streamlit run` and for `frontline serve`."""

import asyncio
import errno
import os
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from functools import partial
from itertools import count
from types import FrameType
from typing import Any

import streamlit as st
import uvicorn
from starlette.middleware import Middleware

from companion.errors import InputError, StorageError
from companion.locale import Translator, translator
from companion.server import network, pages, room, settings
from companion.server import streamlit_internals as internals
from companion.server.assets import asset_routes
from companion.server.key_check import KeyCheck
from companion.server.routes import Api
from companion.service.club import standings
from companion.store.backups import damage, unused_pictures
from companion.store.backups.file_backups import INTERVAL
from companion.store.tables import open_store

_TURN_SECONDS = 2
"""How often the games that have changed are backed up."""
_GAMES_PER_TURN = 25
"""When many games wait for a backup, the one that is being played goes first in every turn."""
_TURNS_PER_FILE_BACKUP = 8
_TURNS_PER_CHECK = 1800
"""Every row and every backup is checked at the start, and then about once an hour."""

_OnFailure = Callable[[Exception], bool]


def app_options(show_failure: _OnFailure, *, opened: bool = False) -> dict[str, Any]:
    """The keyword arguments of our `st.App`. Also applies our settings to Streamlit.

    An app that is `opened` lets other devices connect from its start.
    """
    internals.set_defaults(settings.DEFAULTS)
    internals.forbid_address_look_ups()
    internals.keep_uploads_on_disk()
    pages.streamlit_page(translator("en"))  # If it cannot be made, fail now, not at a visit.
    api = Api()
    return {
        "routes": asset_routes(),
        "middleware": [Middleware(KeyCheck, api=api)],
        "lifespan": partial(_lifespan, api, opened),
        "on_script_error": show_failure,
    }


@asynccontextmanager
async def _lifespan(api: Api, opened: bool, app: st.App) -> AsyncIterator[None]:
    _before_exit(api.feed.end)
    host, port, scheme = internals.listening()
    internals.send_without_delay(port)
    # A tap gives up the interpreter at each SQLite call, and a busy page keeps it this long.
    sys.setswitchinterval(0.0003)
    tr = translator(os.environ.get("LANG", "")[:2])
    chores = asyncio.create_task(_keep_house(tr))
    games = asyncio.create_task(api.driver.watch())
    results = asyncio.create_task(_store_missing_results())
    try:
        async with room.serving(app) as devices:
            try:
                await devices.set_open(opened)
            except InputError as error:
                _print(tr("Warning: {cause}", cause=tr.say(error)))
            address = network.own_address(host, port, scheme)
            _print(network.greeting(tr, address, room.origins(), is_open=room.is_open()))
            if not st.get_option("server.headless"):
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
            yield
    finally:
        chores.cancel()
        results.cancel()
        games.cancel()
        await asyncio.wait([games])
        open_store().backups.make_if_due(timedelta(), limit=_GAMES_PER_TURN)
        _print(_backup_warning(tr))
        internals.clear_scratch()
        open_store().database.close()


def _print(text: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    with suppress(OSError):  # The log may be on the very disk that is full.
        if text:
            print(text.encode(encoding, "replace").decode(encoding), flush=True)


def _backup_warning(tr: Translator) -> str:
    """The warning for the terminal, if there is one."""
    backups = open_store().backups
    offer = backups.offer()
    warning = backups.trouble or (offer and damage.advice(offer))
    return tr("Warning: {cause}", cause=tr.say(warning)) if warning else ""


async def _store_missing_results() -> None:
    """Games of an earlier release have none. A few at a time, so that the server can stop."""
    with suppress(StorageError):  # Whoever next saves or opens a game is told.
        while (await asyncio.to_thread(standings.club, open_store(), most_replays=25)).waiting:
            pass


async def _keep_house(tr: Translator) -> None:
    """Backups are made at the server's start, during its life and at its end."""
    store, said, last_check = open_store(), "", None
    backups = store.backups
    with suppress(StorageError):  # Whoever next saves or opens a table is told.
        await asyncio.to_thread(store.purge)
    for turn in count():
        interval = INTERVAL if turn else timedelta()
        games_only = turn % _TURNS_PER_FILE_BACKUP > 0
        await asyncio.to_thread(
            backups.make_if_due, interval, games_only=games_only, limit=_GAMES_PER_TURN
        )
        if not backups.waiting and (last_check is None or turn - last_check >= _TURNS_PER_CHECK):
            await asyncio.to_thread(backups.make_if_due, thorough=True)
            if last_check is None:
                with suppress(OSError, StorageError):  # The pictures stay until the next start.
                    await asyncio.to_thread(unused_pictures.remove, store.database)
            last_check, games_only = turn, False
        if not games_only and (warning := await asyncio.to_thread(_backup_warning, tr)) != said:
            _print(warning or tr("The backups are in order again."))
            said = warning
        await asyncio.sleep(0 if backups.waiting else _TURN_SECONDS)


def _before_exit(action: Callable[[], None]) -> None:
    """Run `action` on Ctrl-C. Uvicorn waits for open streams, and tells the app only afterwards."""
    if threading.current_thread() is not threading.main_thread():
        return
    loop = asyncio.get_running_loop()
    stoppers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def stop(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(action)
        stopper = stoppers[signal.Signals(number)]
        if callable(stopper):
            stopper(number, frame)

    for number, stopper in stoppers.items():
        if callable(stopper):
            signal.signal(number, stop)


def _listen(host: str, port: int) -> socket.socket:
    try:
        return network.listen(host, port)
    except (OSError, TypeError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(
                "Port {port} is taken. If the app is already running, open {address}; "
                "if not, choose another port with --port.",
                port=port,
                address=network.own_address(host, port),
            ) from None
        raise network.cannot_listen(host, port, error) from None


def serve(
    main: Callable[[], None],
    show_failure: _OnFailure,
    host: str,
    port: int,
    *,
    opened: bool,
    open_browser: bool,
) -> None:
    """Serve these Streamlit pages, and everything around them, until Ctrl-C."""
    with _listen(host, port) as listener:
        chosen = {
            "server.address": host,
            "server.port": listener.getsockname()[1],
            "server.headless": not open_browser,
        }
        internals.set_flags(chosen)
        app = st.App(main, **app_options(show_failure, opened=opened))
        options = uvicorn.Config(app, log_level="warning", **settings.uvicorn_options())
        uvicorn.Server(options).run(sockets=[listener])
