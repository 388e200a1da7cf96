"""The app for `streamlit run streamlit_app.py`. The `frontline` command serves the same one."""

import streamlit as st

from companion.ui.app import main
from companion.ui.server import app_options

app = st.App(main, **app_options())
