"""Presets. Each sets only its own choices, so they combine, and shows as chosen while they hold."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import streamlit as st

from companion.errors import InputError
from companion.locale import N_, Translator
from companion.printing.sizes import SIZES, TEMPLATES, parse_size
from companion.ui.pages.print_shop import state
from companion.ui.pages.print_shop.state import get, put


class _Preset(NamedTuple):
    label: str
    on: dict[str, object]
    off: dict[str, object]
    holds: Callable[[], bool]


def _sheets() -> bool:
    return bool(get("format") == "pdf")


_TEMPLATE_DPI = 300
_HOME = {"format": "pdf", "bleed": 0.0, "use_offset": True}
_PRESETS = {
    "home": _Preset(N_("Home printer"), _HOME, {}, lambda: _sheets() and get("use_offset")),
    "shop": _Preset(
        N_("Print shop"),
        {"format": "pdf", "bleed": 3.0, "use_offset": False, "cutter": False},
        _HOME,
        lambda: _sheets() and not get("use_offset"),
    ),
    "no duplex": _Preset(
        N_("No duplex"),
        {"sides": "fold"},
        {"sides": "long"},
        lambda: _sheets() and get("sides") in ("fold", "fronts"),
    ),
    "save ink": _Preset(
        N_("Save ink"), {"low_ink": True}, {"low_ink": False}, lambda: get("low_ink")
    ),
    "cutter": _Preset(
        N_("Cutting machine"), {"cutter": True}, {"cutter": False}, lambda: bool(state.cutter())
    ),
}


def _held() -> list[str]:
    return [name for name, preset in _PRESETS.items() if preset.holds()]


def _apply(before: list[str]) -> None:
    for name, preset in _PRESETS.items():
        if name in before and name not in get("presets"):
            put(preset.off)
        elif name in get("presets") and name not in before:
            if not _sheets() and name != "save ink":
                leave_template()
                put(_HOME)
            put(preset.on)


def show(tr: Translator) -> None:
    put({"presets": _held()})
    st.pills(
        tr("Presets"),
        list(_PRESETS),
        selection_mode="multi",
        format_func=lambda name: tr(_PRESETS[name].label),
        key="print_presets",
        on_change=_apply,
        args=(_held(),),
        wrap=True,
    )


def template() -> str | None:
    """The shop's template that the present choices make, if any."""
    try:
        shape = (get("format"), state.size(), round(get("bleed"), 3))
    except InputError:
        return None
    fitting = (n for n, t in TEMPLATES.items() if shape == ("png", parse_size(t.size), t.bleed))
    return next(fitting, None)


def leave_template() -> dict[str, object]:
    """Give back what a template changed, except a size or resolution that was chosen since.

    Returns the format and bleed of before, for the caller to restore, or nothing.
    """
    before = get("before_template")
    if not (left := TEMPLATES.get(str(before.get("template")))):
        return {}
    with suppress(InputError):
        if state.size() == parse_size(left.size):
            put(state.checked(before, "size", "other_size"))
    if get("dpi") == _TEMPLATE_DPI:
        put(state.checked(before, "dpi"))
    put({"before_template": {}})
    return state.checked(before, "format", "bleed")


def _apply_template() -> None:
    before = leave_template()
    put(before)
    if not (name := get("template")):
        if template():  # The choices made one by themselves.
            put(_HOME if before else {**_HOME, "size": "poker"})
        return
    kept = {each: get(each) for each in ("format", "bleed", "dpi", "size", "other_size")}
    put({"before_template": {**kept, "template": name}})
    _, size, bleed = TEMPLATES[name]
    ours = next((key for key, each in SIZES.items() if each == parse_size(size)), None)
    put({"format": "png", "bleed": bleed, "dpi": _TEMPLATE_DPI})
    put({"size": ours} if ours else {"size": "other", "other_size": size})


def show_templates(tr: Translator) -> None:
    labels = {"": tr("No template")} | {
        name: f"{name.replace('x', '×')} px · {each.size} · {each.shop}"
        for name, each in TEMPLATES.items()
    }
    put({"template": template() or ""})
    st.selectbox(
        tr("Print-on-demand template"),
        list(labels),
        format_func=labels.__getitem__,
        key="print_template",
        on_change=_apply_template,
    )
