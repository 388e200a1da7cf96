"""Tables on disk: the event log, undo and redo, backups, export and import."""
