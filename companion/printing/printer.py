"""What is remembered about the user's printer."""

import json
from dataclasses import dataclass, field

from companion.home import data_dir
from companion.printing.options import PrintError, check_printer
from companion.printing.output import write_files

_VERSION = 1
_FILE = "printer.json"


@dataclass(frozen=True)
class Printer:
    margin: float = 5.0
    offsets: dict[str, tuple[float, float]] = field(default_factory=dict)
    """By the edge that the sheet flips on, since each takes its own way through a printer."""

    def offset(self, flip: str) -> tuple[float, float]:
        return self.offsets.get(flip, (0.0, 0.0))


def load_printer() -> Printer:
    """The remembered settings, or the usual ones. A damaged file is refused, not guessed at."""
    path = data_dir() / _FILE
    try:
        data = json.loads(path.read_bytes())
        if data["version"] > _VERSION:
            raise ValueError(data["version"])
        offsets = {edge: (float(x), float(y)) for edge, (x, y) in data["offsets"].items()}
        printer = Printer(float(data["margin"]), offsets)
        for edge in ("long", "short"):
            check_printer(printer.margin, printer.offset(edge))
    except (FileNotFoundError, NotADirectoryError):
        return Printer()
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise PrintError(
            "The printer's settings in {path} cannot be read. Delete it and calibrate again.",
            path=path,
        ) from None
    return printer


def save_printer(printer: Printer) -> None:
    """Remember these settings for the page and the command line alike."""
    data = {"version": _VERSION, "margin": printer.margin, "offsets": printer.offsets}
    write_files(data_dir(), [(_FILE, json.dumps(data).encode())])
