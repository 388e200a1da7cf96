"""Prints the service's TypedDicts as the TypeScript module "views", for the type checker."""

import importlib
import json
import pkgutil
import re
from enum import Enum
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import companion

SOURCES = re.compile(
    r"companion\.(server\.invitations|"
    r"service\.(box|dealt|learn|players|setup|tv|views|play\.(board|shown)))\b"
)
SCALARS = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}


def typescript(hint: Any) -> str:
    """The type that a value with this annotation has after it has been sent as JSON."""
    origin, arguments = get_origin(hint), get_args(hint)
    if hint in (object, Any):
        return "any"
    if hint in SCALARS:
        return SCALARS[hint]
    if is_typeddict(hint):
        return str(hint.__name__)
    if origin is Literal or (isinstance(hint, type) and issubclass(hint, Enum)):
        return " | ".join(map(json.dumps, arguments or hint))
    if origin in (Union, UnionType):
        return " | ".join(map(typescript, arguments))
    if origin is list or (origin is tuple and arguments[-1] is ...):
        return f"Array<{typescript(arguments[0])}>"
    if origin is tuple:
        return f"[{', '.join(map(typescript, arguments))}]"
    if origin is dict:
        return f"Record<{', '.join(map(typescript, arguments))}>"
    raise TypeError(f"{__file__} has no TypeScript type for {hint}.")


def typed_dicts() -> list[Any]:
    """Every TypedDict that is defined in the sources. No two may have the same name."""
    found: dict[str, Any] = {}
    for module in pkgutil.walk_packages(companion.__path__, "companion."):
        if not SOURCES.match(module.name):
            continue
        for view in vars(importlib.import_module(module.name)).values():
            if not is_typeddict(view) or view.__module__ != module.name:
                continue
            if (first := found.setdefault(view.__name__, view)) is not view:
                raise TypeError(f"{first} and {view} have the same name. Rename one of them.")
    return list(found.values())


if __name__ == "__main__":
    print('declare module "views" {')
    for view in typed_dicts():
        print(f"  export type {view.__name__} = {{")
        for name, hint in get_type_hints(view).items():
            print(f"    {name}{'?' * (name in view.__optional_keys__)}: {typescript(hint)};")
        print("  };")
    print("}")
