"""The files that carry one game, or everything, to another device."""
