"""What can go wrong with a stored table."""

from companion.errors import InputError, StorageError


class UnknownTableError(InputError):
    """No such table, or not any more."""


class StaleError(InputError):
    """A command made on a table that has changed since."""


class ExportError(InputError):
    """A file that is not a whole, unchanged export."""


class DiskFullError(StorageError):
    """There is no room left to save."""


class NewerDataError(StorageError):
    """Data written by a later version of the app."""


class DamagedDatabaseError(StorageError):
    """Damage to the whole file, which may have cost some tables."""


class DamagedTableError(StorageError):
    """A table whose rows are not what was stored."""

    @staticmethod
    def of(table_id: str) -> "DamagedTableError":
        return DamagedTableError(
            "The record of game {id} is damaged. Restore it from a backup on the Games page, or "
            "with: frontline table restore",
            id=table_id,
        )
