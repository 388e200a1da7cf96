"""The pocket edition starts a game in WebKit, and still has it once its host is gone."""

from tests.pocket.hosting import Host, built_site
from tests.webkit.referee import Referee


def test_a_game_starts_and_comes_back_offline(webkit, tmp_path_factory):
    referee = Referee(webkit, patience=240)
    with Host(built_site(tmp_path_factory)) as host:
        webkit.get(host.url)
        referee.sees("Works offline")
        referee.find("New game").click()
        referee.find("Start the game").click()
        referee.press("Lay a target on position 2", "Impact")
        referee.sees("Round 2", "h1")
        referee.button("Undo")
    webkit.get(host.url)
    referee.sees("Round 2", "h1")
