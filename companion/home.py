"""Where tables, decks and settings live."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_dir() -> Path:
    """`FRONTLINE_HOME`, or the platform's user data folder. It may not exist yet."""
    chosen = os.environ.get("FRONTLINE_HOME")
    if chosen:
        return Path(chosen).expanduser()
    return user_data_path("frontline-companion", appauthor=False)
