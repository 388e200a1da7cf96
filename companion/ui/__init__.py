"""The Streamlit pages and the touch board."""
