"""Streamlit's settings and our theme, in code so that an installed package has them too."""

from streamlit import config, net_util
from streamlit.config_option import ConfigOption

RED, INK, PAPER, GOLD, BLUE = "#b8261c", "#1d1b19", "#f3e9d2", "#e0a526", "#24506e"

FONT_FAMILY = "Fira Sans Condensed"
FONT_FACES = {
    "Regular": (400, "normal"),
    "Italic": (400, "italic"),
    "Bold": (700, "normal"),
    "ExtraBold": (800, "normal"),
    "Black": (900, "normal"),
}

_DEFAULTS: dict[str, object] = {
    "browser.gatherUsageStats": False,
    "client.allowedOrigins": [],
    "client.showErrorDetails": "none",
    "client.showErrorLinks": False,
    "client.toolbarMode": "minimal",
    "logger.hideWelcomeMessage": True,
    "runner.magicEnabled": False,
    "runner.postScriptGC": False,
    "server.fileWatcherType": "none",
    "server.maxUploadSize": 64,
    "theme.font": f"{FONT_FAMILY}, sans-serif",
    "theme.fontFaces": [
        {
            "family": FONT_FAMILY,
            "url": f"/fonts/FiraSansCondensed-{face}.ttf",
            "weight": weight,
            "style": style,
        }
        for face, (weight, style) in FONT_FACES.items()
    ],
    "theme.baseFontSize": 18,
    "theme.headingFontWeights": [900, 800, 800, 700, 700, 700],
    "theme.headingFontSizes": ["2.1rem", "1.6rem", "1.3rem", "1.15rem", "1rem", "1rem"],
    "theme.baseRadius": "10px",
    "theme.showWidgetBorder": True,
    # Streamlit writes white on the primary colour, which gold could not carry.
    "theme.dark.primaryColor": "#cf3a2c",
    "theme.dark.backgroundColor": INK,
    "theme.dark.secondaryBackgroundColor": "#2c2925",
    "theme.dark.textColor": PAPER,
    "theme.dark.linkColor": GOLD,
    "theme.dark.borderColor": "#57514a",
    "theme.light.primaryColor": RED,
    "theme.light.backgroundColor": "#fbf6ea",
    "theme.light.secondaryBackgroundColor": PAPER,
    "theme.light.textColor": INK,
    "theme.light.linkColor": BLUE,
    "theme.light.yellowBackgroundColor": "#f6dfa4",
    "theme.light.yellowTextColor": "#5c4100",
    "theme.light.borderColor": "#b9ab8a",
}


def _apply_defaults() -> None:
    for name, value in _DEFAULTS.items():
        if not config.is_manually_set(name):
            config.set_option(name, value, ConfigOption.STREAMLIT_DEFINITION)


def _no_address() -> None:
    """Stands in for Streamlit's look-ups of this machine's address, which go to other hosts."""


def configure() -> None:
    """Apply our settings wherever the user has made none, now and after any reload."""
    _apply_defaults()
    config.on_config_parsed(_apply_defaults, force_connect=True)
    vars(net_util).update(get_external_ip=_no_address, get_internal_ip=_no_address)
