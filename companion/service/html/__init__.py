"""Explanations as HTML, for the pages and the routes alike. Their styles are board/explain.css."""
