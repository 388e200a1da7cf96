"""Finding the way in a table's tree of steps."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from sqlite3 import Connection, Row

from companion.errors import RefusedError
from companion.rules.table.state import Table
from companion.store.database import checksums
from companion.store.errors import DamagedTableError
from companion.store.games import rows
from companion.store.games.replay import read_step, step_row
from companion.store.model import START, Branch, Saved, Step

Tree = Mapping[int, Row]


def sound_steps(db: Connection, table_id: str) -> dict[int, Row]:
    """The rows of a table's steps that are as they were stored, oldest first."""
    found = db.execute("SELECT * FROM steps WHERE table_id = ? ORDER BY id", [table_id])
    return {row["id"]: row for row in found if row["seal"] == checksums.of_step(row)}


def read_tree(db: Connection, entry: Row) -> Tree:
    """Every row of a table's steps, oldest first."""
    steps = sound_steps(db, entry["id"])
    if list(steps) != list(range(entry["last_step"] + 1)):
        raise DamagedTableError.of(entry["id"])
    return steps


def path_to(tree: Tree, step_id: int) -> list[int]:
    """The steps from the start to this one."""
    path = []
    while step_id != START:
        path.append(step_id)
        if tree[step_id]["parent"] >= step_id:
            raise LookupError(step_id)
        step_id = tree[step_id]["parent"]
    return path[::-1]


def line_through(tree: Tree, step_id: int) -> list[int]:
    """The steps from the start to this one, and on as far as redo leads."""
    line = path_to(tree, step_id)
    while (following := tree[step_id]["redo"]) is not None:
        if following <= step_id:
            raise LookupError(following)
        line.append(step_id := following)
    return line


def replay(tree: Tree, line: Sequence[int], table: Table) -> list[Step]:
    """These steps, played from the table at the start."""
    steps = []
    for step_id in line:
        steps.append(read_step(tree[step_id], table))
        table = steps[-1].after
    return steps


def other_branches(tree: Tree, head: int) -> list[Branch]:
    """Every line that does not pass through the head's, the latest first."""
    # For each step: where its line leaves the head's, and how many steps ago.
    apart = {step_id: (step_id, 0) for step_id in (START, *line_through(tree, head))}
    for step_id, row in tree.items():
        if step_id not in apart:
            leaves_at, length = apart[row["parent"]]
            apart[step_id] = leaves_at, length + 1
    return [
        Branch(step_id, *apart[step_id], datetime.fromisoformat(tree[step_id]["time"]))
        for step_id in reversed(list(tree))
        if tree[step_id]["redo"] is None and apart[step_id][1]
    ]


def follow(db: Connection, table_id: str, tree: Tree, step_id: int) -> None:
    """Make redo lead from the start to this step."""
    for on_the_way in path_to(tree, step_id):
        parent = tree[on_the_way]["parent"]
        if tree[parent]["redo"] != on_the_way:
            rows.point_redo(db, table_id, parent, on_the_way)


def undo_target(db: Connection, saved: Saved) -> int:
    """Where undo takes the head."""
    if saved.last is None:
        raise RefusedError("There is nothing to undo.")
    if saved.last.batch is None:
        return saved.last.parent
    parent: int = step_row(db, saved.id, saved.last.batch)["parent"]
    return parent


def redo_target(db: Connection, saved: Saved) -> int:
    """Where redo takes the head."""
    if saved.redo is None:
        raise RefusedError("There is nothing to redo.")
    target, batch = saved.redo.id, saved.redo.batch
    while batch is not None and (following := step_row(db, saved.id, target)["redo"]):
        if step_row(db, saved.id, following)["batch"] != batch:
            break
        target = following
    return target
