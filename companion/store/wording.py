"""Tables, and what restoring did to them, in words for the app and the terminal."""

from companion.deck.library import saved_decks
from companion.home import data_dir
from companion.locale import Translator
from companion.store import house_file
from companion.store.backups.recovery import Recovered
from companion.store.model import Saved, Summary
from companion.store.players import players_file


def heading(table: Summary, tr: Translator) -> str:
    """Its name, or else its players."""
    players = ", ".join(table.names)
    return table.name or (f"{tr('Sample game')}: {players}" if table.sample else players)


def progress(table: Summary, tr: Translator) -> str:
    """How far the game has got."""
    if table.damaged:
        return tr("Damaged: restore it from the backups")
    if table.winners and table.club.recorded_for:
        won = len(table.winners) == 1
        return tr("{name} won", name=table.winners[0]) if won else tr("A draw")
    if len(table.winners) == 1:
        return tr("{name} won in round {round}", name=table.winners[0], round=table.round)
    if table.winners:
        return tr("A draw in round {round}", round=table.round)
    return tr("Round {round}, {alive} still alive", round=table.round, alive=table.alive)


def cards(table: Summary, tr: Translator) -> str:
    """What it is played with."""
    if table.club.recorded_for:
        return tr("Played without the app")
    if table.bots:
        return tr("{deck}, with bots", deck=table.deck)
    if table.dealt:
        return tr("{deck}, dealt by the app", deck=table.deck)
    return table.deck or tr("The published game")


def restored(done: Recovered, tr: Translator) -> list[str]:
    """A sentence for each thing that happened."""
    said = [tr.n("{n} game restored.", "{n} games restored.", len(done.tables))]
    if done.files:
        said.append(tr("Also restored: {files}.", files=_files(done.files, tr)))
    if not (done.tables or done.files) and done.is_whole:
        said.append(tr("The backups have nothing that is missing here."))
    return said + _remarks(done, tr)


def moved_in(done: Recovered, tr: Translator) -> list[str]:
    """The same for the file that moves everything."""
    said = [tr.n("{n} game imported.", "{n} games imported.", len(done.tables))]
    if done.files:
        said.append(tr("Also imported: {files}.", files=_files(done.files, tr)))
    if not (done.tables or done.files or done.spare_files) and done.is_whole:
        said.append(tr("Everything in the file was here already."))
    return said + _remarks(done, tr)


def imported(game: Saved, done: Recovered, tr: Translator) -> list[str]:
    """The same for one game's export."""
    names = tr.join(list(game.table.names))
    if done.undeleted:
        return [tr("The game of {names} was among the deleted games, and is back.", names=names)]
    if not done.tables:
        return [tr("The game of {names} is here already.", names=names)]
    return [tr("Imported the game of {names}.", names=names), *_remarks(done, tr)]


def _remarks(done: Recovered, tr: Translator) -> list[str]:
    said = []
    if done.deleted:
        said.append(tr("Under “Deleted games”, as before: {ids}.", ids=", ".join(done.deleted)))
    for table_id in done.doubled:
        said.append(
            tr("Two copies of a game differ, so both are kept. The new one is {id}.", id=table_id)
        )
    for table_id, (has, had) in done.shortened.items():
        said.append(
            tr(
                "Game {id} is back as far as step {has} of {had}. The rest could not be read.",
                id=table_id,
                has=has,
                had=had,
            )
        )
    for old, new in done.renamed_decks.items():
        said.append(
            tr("A different deck here is called {old}, so the new one is {new}.", old=old, new=new)
        )
    for path in done.spare_files:
        said.append(
            tr(
                "{name} here is unchanged. The other one is in {folder}.",
                name=path.name,
                folder=path.parent,
            )
        )
    lost = [tr("game {id}", id=table_id) for table_id in done.lost_tables]
    if lost := lost + ([_files(done.lost_files, tr)] if done.lost_files else []):
        said.append(tr("Damaged, with no sound copy: {things}.", things=", ".join(lost)))
    return said


def _files(names: list[str], tr: Translator) -> str:
    """Decks by their names, pictures by their number."""
    parts = []
    for name in filter(lambda name: name.endswith(".json"), names):
        deck = name.startswith("decks/") and saved_decks.name_in(data_dir() / name)
        known = {house_file.NAME: tr("the house rulings"), players_file.NAME: tr("the players")}
        other = known.get(name, name)
        parts.append(tr("the deck {name}", name=deck) if deck else other)
    if pictures := len(names) - len(parts):
        parts.append(tr.n("{n} picture", "{n} pictures", pictures))
    return ", ".join(parts)
