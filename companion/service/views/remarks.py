"""What a bot has just said."""

from collections.abc import Sequence
from datetime import datetime
from typing import TypedDict

from companion.explain.banter.remarks import Remark, remarks_after
from companion.locale import Translator
from companion.service.dealt import automatic
from companion.service.learn.place import place_of
from companion.store.model import Saved, Step
from companion.store.recent import Recent

_STEPS_SHOWN = 3
"""A remark stays on the screen until this many more steps have been shown."""
_SAID: Recent[tuple[str, int, datetime], tuple[Remark, ...]] = Recent(512)


class RemarkView(TypedDict):
    seat: int
    text: str


def _said(saved: Saved, steps: Sequence[Step]) -> tuple[Remark, ...]:
    """Every remark of the game. Only the steps that are new since the last view are looked at."""

    def key(count: int) -> tuple[str, int, datetime]:
        return saved.id, steps[count - 1].id, steps[count - 1].time

    known = len(steps)
    while known and _SAID.get(key(known)) is None:
        known -= 1
    said = (_SAID.get(key(known)) or ()) if known else ()
    for index in range(known, len(steps)):
        said = remarks_after(said, steps, index, saved.deck)
    return _SAID.put(key(len(steps)), said) if steps else ()


def remark_view(saved: Saved, steps: Sequence[Step], tr: Translator) -> RemarkView | None:
    """The bots keep quiet while a lesson's coach is talking."""
    lesson = place_of(saved)
    if not saved.table.dealt.had_bots or (lesson and not lesson.finished):
        return None
    said = _said(saved, steps)
    if not said or sum(map(automatic.is_visible, steps[said[-1].step + 1 :])) >= _STEPS_SHOWN:
        return None
    return {"seat": said[-1].seat, "text": tr(said[-1].line)}
