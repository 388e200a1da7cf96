"""What is remembered about the user's printer."""

import json
from dataclasses import dataclass, field, replace
from typing import Any

from companion.home import data_dir
from companion.printing.options import PrintError, check_printer
from companion.printing.output import write_files
from printables.drawing.papers import USUAL_MARGINS, Margins

_VERSION = 3
_FILE = "printer.json"


@dataclass(frozen=True)
class Printer:
    margins: Margins = USUAL_MARGINS
    offsets: dict[str, tuple[float, float]] = field(default_factory=dict)
    """By the edge that the sheet flips on, since each takes its own way through a printer."""

    def offset(self, flip: str, cutter: str | None = None) -> tuple[float, float]:
        """A cutter's landscape sheets may have their own, as a driver can turn them either way."""
        return self.offsets.get(_way(flip, cutter), self.offsets.get(flip, (0.0, 0.0)))

    def with_offset(self, offset: tuple[float, float], flip: str, cutter: str | None) -> "Printer":
        if offset == self.offset(flip, cutter):
            return self
        return replace(self, offsets={**self.offsets, _way(flip, cutter): offset})


def _way(flip: str, cutter: str | None) -> str:
    return f"{flip} {cutter}" if cutter else flip


def _margins(data: dict[str, Any]) -> Margins:
    """Versions 1 and 2 hold 5 mm all round for a printer whose margins were never measured."""
    version = data["version"]
    stored = (data["margin"] if version == 1 else data["margins"][e] for e in Margins._fields)
    margins = Margins(*(None if margin is None else float(margin) for margin in stored))
    return USUAL_MARGINS if version < 3 and margins == Margins.all_round(5) else margins


def load_printer() -> Printer:
    """The remembered settings, or the usual ones. A damaged file is refused, not guessed at."""
    path = data_dir() / _FILE
    try:
        data = json.loads(path.read_bytes())
        if data["version"] > _VERSION:
            raise ValueError(data["version"])
        offsets = {edge: (float(x), float(y)) for edge, (x, y) in data["offsets"].items()}
        margins = _margins(data)
        for offset in ((0.0, 0.0), *offsets.values()):
            check_printer(margins, offset)
    except (FileNotFoundError, NotADirectoryError):
        return Printer()
    except (OSError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise PrintError(
            "The printer's settings in {path} cannot be read. Delete it and calibrate again.",
            path=path,
        ) from None
    return Printer(margins, offsets)


def save_printer(printer: Printer) -> None:
    """Remember these settings for the page and the command line alike."""
    data = {"version": _VERSION, "margins": printer.margins._asdict(), "offsets": printer.offsets}
    write_files(data_dir(), [(_FILE, json.dumps(data).encode())])
