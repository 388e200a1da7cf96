"""Scenes in which our characters act out a card, put together from the text files in this folder.

Nothing here imports ReportLab or Pillow, so the service can use it.
"""
