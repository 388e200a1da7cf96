"""Tables, and what restoring did to them, in words for the app and the terminal."""

from companion.deck.library import saved_decks
from companion.home import data_dir
from companion.locale import Translator
from companion.store import house_file
from companion.store.model import Saved, Summary
from companion.store.players import players_file
from companion.store.transfer.merging import Difference, MergeReport

_MOST_NAMED = 20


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


def restored(done: MergeReport, tr: Translator) -> list[str]:
    """A sentence for each thing that happened."""
    said = [tr.n("{n} game restored.", "{n} games restored.", len(done.tables))]
    if done.tables:
        said.append(tr("Back again: {games}.", games=_games(done.tables, done, tr)))
    if done.files:
        said.append(tr("Also restored: {files}.", files=_files(done.files, tr)))
    if done.unreadable:
        said.append(
            tr(
                "The list of games in {path} cannot be read. Any game that had no backup is "
                "missing, and cannot be named.",
                path=done.unreadable[0],
            )
        )
    elif not (done.tables or done.files) and done.is_whole:
        said.append(tr("The backups have nothing that is missing here."))
    return said + _remarks(done, tr)


def moved_in(done: MergeReport, tr: Translator) -> list[str]:
    """The same for the file that moves everything."""
    said = [tr.n("{n} game imported.", "{n} games imported.", len(done.tables))]
    if added := [each for each in done.tables if each not in done.extended]:
        said.append(tr("New here: {games}.", games=_games(added, done, tr)))
    if done.extended:
        games = _games(done.extended, done, tr)
        said.append(tr("Continued with the file's later steps: {games}.", games=games))
    if done.undeleted:
        games = _games(done.undeleted, done, tr)
        said.append(
            tr("No longer deleted, because they went on in the file: {games}.", games=games)
        )
    if done.files:
        said.append(tr("Also imported: {files}.", files=_files(done.files, tr)))
    if done.corrected:
        games = _games(done.corrected, done, tr)
        said.append(
            tr("Later changes to players or standings were taken for: {games}.", games=games)
        )
    for table_id, name in done.named.items():
        said.append(tr("Game {id} had no name here, and is now “{name}”.", id=table_id, name=name))
    said += [_difference(each, tr) for each in done.differences]
    if len(said) == 1 and not done.spare_files and done.is_whole:
        said.append(tr("Everything in the file was here already."))
    return said + _remarks(done, tr)


def _game(table: Summary, tr: Translator) -> str:
    return tr("“{heading}” ({id})", heading=heading(table, tr), id=table.id)


def _games(ids: list[str], done: MergeReport, tr: Translator) -> str:
    """Games by their names and ids, and past the first few by their number."""
    named = [
        _game(done.summaries[each], tr) if each in done.summaries else tr("game {id}", id=each)
        for each in ids[:_MOST_NAMED]
    ]
    if rest := len(ids) - len(named):
        named.append(tr.n("{n} more game", "{n} more games", rest))
    return ", ".join(named)


def _difference(difference: Difference, tr: Translator) -> str:
    game, (kind, here, there) = _game(difference.here, tr), difference
    match kind:
        case "deleted here":
            return tr(
                "{game} is deleted here, and stays so. “Deleted games” can bring it back.",
                game=game,
            )
        case "deleted there":
            return tr("{game} is deleted in the file, but stays here.", game=game)
        case "name":
            return tr(
                "{game} keeps its name here. In the file it is “{name}”.",
                game=game,
                name=heading(there, tr),
            )
        case "ending":
            return tr(
                "{game} stands at another step here, and stays as it is. Here: {here}. In the "
                "file: {there}.",
                game=game,
                here=progress(here, tr),
                there=progress(there, tr),
            )
        case "details":
            return tr(
                "{game} has the same steps in the file, but other players or details. It stays "
                "as it is here.",
                game=game,
            )


def imported(game: Saved, done: MergeReport, tr: Translator) -> list[str]:
    """The same for one game's export."""
    names = tr.join(list(game.table.names))
    if done.undeleted:
        return [tr("The game of {names} was among the deleted games, and is back.", names=names)]
    if not done.tables:
        return [tr("The game of {names} is here already.", names=names)]
    return [tr("Imported the game of {names}.", names=names), *_remarks(done, tr)]


def _remarks(done: MergeReport, tr: Translator) -> list[str]:
    said = []
    if done.deleted:
        said.append(
            tr("Under “Deleted games”, as before: {ids}.", ids=_games(done.deleted, done, tr))
        )
    for table_id in done.doubled:
        game = _games([table_id], done, tr)
        said.append(
            tr("Two copies of a game differ, so both are kept. The new one is {id}.", id=game)
        )
    for table_id, (has, had) in done.shortened.items():
        said.append(
            tr(
                "{game} goes as far as step {has} of {had}. The rest could not be read.",
                game=_games([table_id], done, tr),
                has=has,
                had=had,
            )
        )
    for table_id in done.lost_changes:
        said.append(
            tr(
                "{game} has every step, but its last undo, redo or new name could not be read.",
                game=_games([table_id], done, tr),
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
    lost = [_games([table_id], done, tr) for table_id in done.lost_tables]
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
