"""The yardstick for table_speed.py: a counter on a plain Streamlit button."""

import streamlit as st

if st.button("Count"):
    st.session_state["count"] = st.session_state.get("count", 0) + 1
st.text(f"Counted {st.session_state.get('count', 0)}")
