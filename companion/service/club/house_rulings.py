"""Saving, deleting and listing the club's house rulings."""

from dataclasses import dataclass
from typing import NamedTuple

from companion.explain.manual.house import HouseRuling
from companion.locale import Translator
from companion.rules.formats import codec
from companion.service.club.library import Told
from companion.service.request import Request, Viewer
from companion.store import house_file


@dataclass(frozen=True)
class _Written:
    about: str
    text: str
    id: str | None = None
    """Of the ruling to reword. Without one, it is a new ruling."""


class _Chosen(NamedTuple):
    id: str


def saved() -> tuple[HouseRuling, ...]:
    """The oldest first. There are none while their file cannot be read: see `problem`."""
    return house_file.load()[0].saved


def deleted() -> tuple[HouseRuling, ...]:
    """Deleted rulings and earlier wordings that can be brought back, the latest first."""
    return house_file.load()[0].deleted


def problem(tr: Translator) -> str:
    """Why the house rulings cannot be read. It is empty if they can."""
    error = house_file.load()[1]
    return tr.say(error) if error else ""


def save(viewer: Viewer, request: Request) -> Told:
    written = codec.load_record(_Written, request.data, "ruling")
    house_file.save(written.about, written.text, written.id)
    return {"told": [request.tr("The house ruling is saved.")]}


def delete(viewer: Viewer, request: Request) -> Told:
    house_file.delete(codec.load_record(_Chosen, request.data, "ruling").id)
    return {"told": [request.tr("The house ruling is deleted. You can bring it back.")]}


def undelete(viewer: Viewer, request: Request) -> Told:
    house_file.undelete(codec.load_record(_Chosen, request.data, "ruling").id)
    return {"told": [request.tr("The house ruling is back.")]}
