"""Processes that play for somebody else, and stay out of the way of a live table."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import suppress
from typing import TypeVar

_In = TypeVar("_In")
_Out = TypeVar("_Out")
_MOST_WORKERS = 61  # Windows allows no more.


def cores() -> int:
    usable = getattr(os, "sched_getaffinity", None)
    return len(usable(0)) if usable else os.cpu_count() or 1


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _start_worker(background: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's business.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if background and hasattr(os, "nice"):
        with suppress(OSError):
            os.nice(19)


def spread(
    work: Callable[[_In], _Out], items: Iterable[_In], workers: int, *, background: bool
) -> Generator[_Out, None, None]:
    """`map` in other processes. Little is handed out ahead, so that closing it stops them soon."""
    workers = min(workers, _MOST_WORKERS)
    pool = ProcessPoolExecutor(
        workers,
        multiprocessing.get_context("spawn"),  # Forking a server that has threads is unsafe.
        initializer=_start_worker,
        initargs=(background,),
    )
    ahead: deque[Future[_Out]] = deque()
    try:
        for item in items:
            ahead.append(pool.submit(work, item))
            if len(ahead) > 2 * workers:
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
