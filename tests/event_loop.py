"""Runs a coroutine for a test."""

import asyncio
from concurrent.futures import ThreadPoolExecutor


def run(coroutine):
    """In another thread: once a process has started Playwright, its own has a running loop."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()
