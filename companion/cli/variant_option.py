"""`--variant`, for the commands that start games."""

import argparse


def add_to(parser: argparse.ArgumentParser) -> None:
    """`rules.variants.names.read_variants` reads what it collects."""
    parser.add_argument(
        "--variant",
        action="append",
        default=[],
        metavar="NAMES",
        help="our variants: ghosts, short, or ghosts,short; default: none",
    )
