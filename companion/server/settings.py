"""The servers' settings and our theme, in code so that an installed package has them too."""

from typing import Any

from companion.deck.problems import MAX_ARCHIVE, MEGABYTE
from companion.server.shell import FONT_FACES, FONT_FAMILY, font_address
from companion.server.streamlit_internals import tls_files
from printables.drawing.palette import BLUE, DAYLIGHT, GOLD, INK, PAPER

DEFAULTS: dict[str, object] = {
    "browser.gatherUsageStats": False,
    "client.allowedOrigins": [],
    "client.showErrorDetails": "none",
    "client.showErrorLinks": False,
    "client.toolbarMode": "minimal",
    "logger.hideWelcomeMessage": True,
    "runner.magicEnabled": False,
    "runner.postScriptGC": False,
    "server.fileWatcherType": "none",
    # For a zip of photos. Every other uploader sets a lower limit of its own.
    "server.maxUploadSize": MAX_ARCHIVE // MEGABYTE,
    "theme.font": f"{FONT_FAMILY}, sans-serif",
    "theme.fontFaces": [
        {
            "family": FONT_FAMILY,
            "url": font_address(face),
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
    # These are the board's colours. ui/look.css makes the main button gold in both themes.
    "theme.dark.primaryColor": GOLD,
    "theme.dark.backgroundColor": INK,
    "theme.dark.secondaryBackgroundColor": "#282521",
    "theme.dark.textColor": PAPER,
    "theme.dark.linkColor": GOLD,
    "theme.dark.borderColor": "#6b6558",
    "theme.light.primaryColor": "#835800",
    "theme.light.backgroundColor": DAYLIGHT,
    "theme.light.secondaryBackgroundColor": "#f0e6cf",
    "theme.light.textColor": INK,
    "theme.light.linkColor": BLUE,
    "theme.light.yellowBackgroundColor": "#f6dfa4",
    "theme.light.yellowTextColor": "#5c4100",
    "theme.light.borderColor": "#8f846a",
}


def uvicorn_options() -> dict[str, Any]:
    """For each server that we start ourselves. `streamlit run` starts its own."""
    certificate, key = tls_files()
    return {
        "access_log": False,
        "proxy_headers": False,
        "ssl_certfile": certificate,
        "ssl_keyfile": key,
        "timeout_graceful_shutdown": 2,
        "timeout_keep_alive": 600,  # A tap after a pause should not wait for a new connection.
        "ws_per_message_deflate": False,
    }
