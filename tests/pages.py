"""Streamlit's pages, run without a browser or a server."""

from unittest.mock import patch

from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest


def open_page(package, **address):
    """The page of this package in `companion.ui.pages`, after its first run."""
    script = f"from companion.ui.pages.{package}.page import show\nshow()"
    app = AppTest.from_string(script, default_timeout=60)
    app.query_params.update(address)
    # Each new app would search every installed package for components, of which we use none.
    with patch.object(BidiComponentManager, "discover_and_register_components"):
        assert not app.run().exception
    return app


def labelled(widgets, label):
    (widget,) = [each for each in widgets if each.label.startswith(label)]
    return widget


def said(elements):
    """Their text, without Markdown's escapes."""
    return "\n".join(element.value for element in elements).replace("\\", "")
