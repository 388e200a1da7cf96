"""Short march: nobody dies in round 1. The lower starting HP is in `table.setup`."""

from companion.rules.table.state import Table


def is_drill(table: Table) -> bool:
    """Whether everyone keeps their last HP in this round."""
    return table.options.short and table.round == 1


def softened(table: Table, hits: list[tuple[int, int]]) -> list[tuple[int, int]]:
    return [(seat, min(damage, max(table.hp[seat] - 1, 0))) for seat, damage in hits]
