"""The board's own browser tests, on the pocket edition's transport.

Every test of these modules runs here too, unless it is listed below. The modules about the
connection, outages and watchers are about the laptop throughout.
"""

from importlib import import_module

import pytest

from tests.effort import THOROUGH
from tests.pocket.stand_in import StandIn

MODULES = [
    *["board", "board_access", "board_cards", "board_controls", "board_fingers", "board_own_box"],
    *["board_text", "setup"],
]
LAPTOP_ONLY = {
    # They cut the network.
    "test_a_second_tap_before_the_answer_is_dropped_too",
    "test_a_move_shows_before_the_server_answers",
    "test_offline_a_card_after_a_waiting_assault_is_still_a_card",
    "test_a_double_tap_makes_one_table",
    "test_a_start_that_gets_no_answer_says_so_and_can_be_tried_again",
    # It has a second device.
    "test_a_tap_aimed_before_another_device_moved_the_line_is_dropped",
    # They use Streamlit's own controls, or the laptop's addresses.
    "test_the_language_follows_the_browser_and_the_switch",
    "test_a_language_from_the_address_reaches_the_table",
    "test_five_regulars_start_in_six_taps_on_a_device_that_never_saw_them",
}
EXHAUSTIVE = {
    "test_every_control_shows_a_result",
    "test_every_control_of_set_up_shows_a_result",
    "test_ten_long_names_fit_every_screen",
    "test_everything_fits_with_ten_long_names",
    "test_axe_finds_nothing_serious",
}

_tests = {
    name: test
    for module in MODULES
    for name, test in vars(import_module(f"tests.browser.test_{module}")).items()
    if name.startswith("test_")
}
assert _tests.keys() >= LAPTOP_ONLY | EXHAUSTIVE
_left_out = LAPTOP_ONLY if THOROUGH else LAPTOP_ONLY | EXHAUSTIVE
globals().update({name: test for name, test in _tests.items() if name not in _left_out})


@pytest.fixture
def server(device, tmp_path, monkeypatch):
    return StandIn(device, tmp_path, monkeypatch)


@pytest.fixture
def own_server(server):
    return server


@pytest.fixture
def module_server(server):
    return server


@pytest.fixture
def new_page(server):
    return server.new_page


@pytest.fixture
def page(server):
    return server.new_page(server.url)
