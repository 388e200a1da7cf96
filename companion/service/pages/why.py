"""Why?: a game's last step, with the rules behind it."""

from htpy import b, p

from companion.explain.manual.house import relevant
from companion.explain.story.frames import cells, frames
from companion.explain.story.involved import cards_involved
from companion.rules.dealt.view import events_seen_by, seen_by
from companion.service.club import house_rulings
from companion.service.dealt import automatic
from companion.service.html.house import house_html
from companion.service.html.rulings import frames_html, ruling_html
from companion.service.pages.page import Page
from companion.service.request import Request, Viewer
from companion.service.views.story import story_view
from companion.store.tables import open_store


def show(viewer: Viewer, request: Request) -> Page:
    """The step that the board tells, with its diagrams and their sources.

    In a dealt game that is the last one with something to look at, as a watcher saw it.
    """
    store, tr = open_store(), request.tr
    saved = store.load(request.table)
    step = saved.last
    if saved.table.deal:
        step = next(filter(automatic.is_visible, reversed(store.path(saved))), None)
    if step is None:
        return Page(tr("Why?"), p[tr("Nothing has happened yet.")])
    before, events = step.before, step.events
    if before.deal:
        before, events = seen_by(before, None), events_seen_by(events, None)
    sentence = story_view(before, events, saved.deck, tr, step.command)["sentence"]
    steps = frames(before, events, saved.deck, tr)
    house = relevant(house_rulings.saved(), steps, cards_involved(before, events, saved.deck))
    body = [
        ruling_html(b[sentence], cells(before, hp=True), frames_html(steps, tr), tr),
        house_html(house, tr, house_rulings.problem(tr)),
    ]
    return Page(tr("Why?"), body)
