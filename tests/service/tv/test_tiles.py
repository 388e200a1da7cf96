"""Which games the TV shows, and where. Games are named by letters, and "-" is the standings."""

from datetime import UTC, datetime, timedelta

import pytest

from companion.service.tv.tiles import STANDINGS, Candidate, lay_out

NOW = datetime(2026, 3, 6, 21, tzinfo=UTC)
MINUTE = 60


def game(name, idle=0, *, age=None, finished=False, practice=False, players="", after=None):
    """Times are seconds before now. Unless `age` says otherwise, "a" is older than "b"."""
    created = NOW - timedelta(seconds=9000 - ord(name) if age is None else age)
    active = NOW - timedelta(seconds=idle)
    return Candidate(name, created, active, finished, practice, frozenset(players), after)


def tiles(shown, *games):
    layout = lay_out([STANDINGS if each == "-" else each for each in shown], games, NOW)
    return "".join(layout.tiles).replace(STANDINGS, "-") + "+" * layout.left_out


@pytest.mark.parametrize(
    ("names", "expected"),
    [("", "-"), ("a", "a"), ("ab", "ab"), ("abc", "abc-"), ("abcd", "abcd"), ("abcdef", "abcd++")],
)
def test_up_to_four_games_are_shown_and_the_standings_fill_an_odd_tile(names, expected):
    assert tiles("", *map(game, names)) == expected


def test_taps_move_no_tile():
    games = [game(name, idle) for name, idle in zip("abcde", (50, 3, 90, 20, 0), strict=True)]
    assert tiles("cadb", *games) == "cadb+"


def test_a_new_tv_picks_the_latest_games_and_puts_the_oldest_first():
    games = [game(name, idle) for name, idle in zip("abcde", (50, 3, 90, 20, 0), strict=True)]
    assert tiles("", *games) == "abde+"


def test_a_game_that_leaves_moves_no_other_and_the_next_one_takes_its_tile():
    assert tiles("abcd", *map(game, "acd")) == "a-cd"
    assert tiles("a-cd", *map(game, "acde")) == "aecd"


@pytest.mark.parametrize(
    ("kind", "stays", "gone"),
    [({}, 19 * MINUTE, 20 * MINUTE), ({"finished": True}, 59, 60), ({"practice": True}, 179, 180)],
    ids=str,
)
def test_an_untouched_game_leaves(kind, stays, gone):
    assert "a" in tiles("a", game("a", stays, **kind))
    assert tiles("a", game("a", gone, **kind)) == "-"


def test_a_game_from_the_future_does_not_stay_for_ever():
    assert tiles("a", game("a", -60 * MINUTE)) == "-"


@pytest.mark.parametrize("link", [{"after": "a"}, {"players": "xyw"}], ids=str)
def test_a_podium_is_seen_before_the_next_game_of_its_players_takes_its_tile(link):
    def after(seconds, shown):
        over = game("a", seconds, finished=True, players="xyz")
        return tiles(shown, over, game("b"), game("c", age=seconds - 1, **link))

    assert (after(19, "ab"), after(20, "ab"), after(5, "")) == ("ab", "cb", "bc")


def test_a_game_is_abandoned_sooner_if_most_of_its_players_have_begun_another():
    def after(idle, players):
        return tiles("ab", game("a", idle, players="wxyz"), game("b", age=30, players=players))

    assert after(3 * MINUTE, "xyz") == "b"
    assert after(MINUTE, "xyz") == after(3 * MINUTE, "yz") == "ab"


@pytest.mark.parametrize(
    ("second", "fifth", "expected"),
    [
        (game("b", 3 * MINUTE), game("e"), "aecd+"),
        (game("b", 4 * MINUTE), game("e", 3 * MINUTE), "abcd+"),
        (game("b", 19, finished=True), game("e"), "abcd+"),
        (game("b", 20, finished=True), game("e"), "aecd"),
        (game("b", practice=True), game("e", MINUTE), "aecd+"),
        (game("b", 10 * MINUTE), game("e", practice=True), "abcd+"),
        (game("b", 10 * MINUTE), game("e", finished=True), "abcd"),
    ],
)
def test_who_gives_way_to_a_fifth_game(second, fifth, expected):
    games = [*map(game, "acd"), second, fifth]
    assert tiles("abcd", *games) == tiles(expected[:4], *games) == expected


def test_somebodys_practice_does_not_hide_the_standings():
    assert tiles("-", game("a", practice=True)) == "a-"


def test_a_tv_cannot_ask_for_a_game_that_is_not_being_played():
    assert tiles("zzaabbb", game("a"), game("b", 30 * MINUTE)) == "a"
