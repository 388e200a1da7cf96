"""A table's summary in words, for lists in the app and in the terminal."""

from companion.locale import Translator
from companion.store.model import Summary


def progress(table: Summary, tr: Translator) -> str:
    """How far the game has got."""
    if len(table.winners) == 1:
        return tr("{name} won in round {round}", name=table.winners[0], round=table.round)
    if table.winners:
        return tr("A draw in round {round}", round=table.round)
    return tr("Round {round}, {alive} still alive", round=table.round, alive=table.alive)
