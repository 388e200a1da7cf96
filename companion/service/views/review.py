"""After a game: the decisions that cost a seat most, each with the better move."""

import threading
from typing import TypedDict

from companion.bots.review import Mistake, Review
from companion.deck.model import Deck
from companion.errors import RefusedError
from companion.explain.story.beat import Namer
from companion.locale import Translator
from companion.rules.commands import Choose
from companion.rules.dealt.view import in_the_open
from companion.rules.legal import Decision
from companion.service.dealt import automatic
from companion.service.views.advice import hint_view
from companion.service.views.assault import banner
from companion.service.views.outlook import outlook_view
from companion.service.views.reasons import label
from companion.store.model import Saved
from companion.store.recent import Recent
from companion.store.tables import open_store


class StoodView(TypedDict):
    """One position of a line. The empty one has no name."""

    name: str | None
    hp: int
    damage: int
    """What the forecast showed."""
    own: bool


class MistakeView(TypedDict):
    round: int
    played: str
    better: str
    why: str
    cost: str
    assault: str
    line: list[StoodView]
    """As it stood, front first."""


class ReviewView(TypedDict):
    revision: int
    done: bool
    """Each request judges one more decision, until all are."""
    judged: int
    total: int
    mistakes: list[MistakeView]
    """The costliest first. Empty until it is done."""


_REVIEWS: Recent[tuple[str, int, int, int], Review] = Recent(16)
_LOCK = threading.Lock()


def _begin(saved: Saved, seat: int) -> Review:
    return Review(
        seat,
        [
            (step.before, step.command)
            for step in open_store().path(saved)
            if isinstance(step.command, Decision)
            and automatic.decider(step.before, step.command) == seat
            and not automatic.was_automatic(step)
        ],
    )


def _mistake(mistake: Mistake, seat: int, deck: Deck | None, tr: Translator) -> MistakeView:
    table = mistake.view
    namer = Namer(table, deck, tr)
    damage = outlook_view(namer._replace(table=in_the_open(table)))["damage"]
    assault = banner(namer)
    better, played = (round(100 * chance) for chance in mistake.chances)
    asking = f"{namer.card(table.tasks[-1].code)}: " if isinstance(mistake.played, Choose) else ""
    return {
        "round": table.round,
        "played": asking + label(mistake.played, namer),
        "better": asking + label(mistake.better.preview.command, namer),
        "why": hint_view(mistake.better, seat, namer)["why"],
        "cost": tr(
            "Your chance to win the game fell from about {better}% to {played}%.",
            better=better,
            played=played,
        ),
        "assault": f"{assault['title']}: {assault['text']}" if assault else "",
        "line": [
            {
                "name": None if each is None else table.names[each],
                "hp": 0 if each is None else table.hp[each],
                "damage": damage.get(str(each), 0),
                "own": each == seat,
            }
            for each in table.line
        ],
    }


def review_view(saved: Saved, seat: int, tr: Translator) -> ReviewView:
    if not saved.table.winners:
        raise RefusedError("A game can be reviewed once it is over.")
    key = saved.id, saved.revision, saved.head, seat
    with _LOCK:
        if review := _REVIEWS.get(key):
            review.judge_next()
        else:  # Reading the game is work enough for one request.
            review = _REVIEWS.put(key, _begin(saved, seat))
        judged, costliest = review.judged, review.costliest
    done = judged == review.total
    return {
        "revision": saved.revision,
        "done": done,
        "judged": judged,
        "total": review.total,
        "mistakes": [_mistake(each, seat, saved.deck, tr) for each in costliest if done],
    }
