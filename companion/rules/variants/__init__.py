"""Our variants. They know no card, so they work with any box. A table's `Options` turn them on."""
