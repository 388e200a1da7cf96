"""An unofficial companion to the card game Front Line No Komrades.

The stable interface is the `frontline` command, the routes and the file formats: see
docs/architecture.md. The modules of this package are internal, and it exports nothing.
"""

__all__: list[str] = []
