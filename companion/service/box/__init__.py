"""My box: what the app has learnt of the published game, kept as an ordinary saved deck."""
