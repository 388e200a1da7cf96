"""Errors that are told to a person, in their language."""


class WordedError(Exception):
    """A failure, kept as an English template and its values so that any language can word it."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template)
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template.format(**self.values)


class InputError(WordedError, ValueError):
    """Bad input: whoever gave it can mend it."""


class StorageError(WordedError):
    """The disk or the database let us down, and nothing was changed."""


class NotationError(InputError):
    """Text that cannot be read as a line, an action or an effect."""


class FormatError(InputError):
    """Data that is not what the format says."""


class RefusedError(InputError):
    """A well-formed command that makes no sense on this table."""
