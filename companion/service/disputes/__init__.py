"""The dispute that a request is about, and the questions that change it."""
