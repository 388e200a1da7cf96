"""The SQLite file: its connection, its schema and the checksums of its rows."""
