"""Intervals, against values from statistical tables."""

from collections import Counter

import pytest

from companion.locale import translator
from companion.playtest.figures import interval, mean, percent, quantile, rounds_interval, share


@pytest.mark.parametrize(
    ("hits", "cases", "low", "high"),
    # The examples of Newcombe (1998), "Two-sided confidence intervals for the single proportion".
    [
        (81, 263, 0.2553, 0.3662),
        (15, 148, 0.0624, 0.1605),
        (0, 20, 0, 0.1611),
        (1, 29, 0.0061, 0.1718),
    ],
)
def test_a_share_has_wilsons_interval(hits, cases, low, high):
    assert share(hits, cases) == pytest.approx((hits / cases, low, high, cases), abs=1e-4)


def test_no_cases_say_nothing():
    assert share(0, 0)[1:3] == (0, 1)


def test_a_mean_reaches_1_96_standard_errors_each_way():
    # Fifty of 0.5 and fifty of -0.3: the sample variance is 16 / 99.
    assert mean(10, 17, 100) == pytest.approx((0.1, 0.0212, 0.1788, 100), abs=1e-4)
    assert mean(0.8, 0.64, 1)[1:3] == (-1, 1)
    assert mean(0.88, 0.3872, 2)[1:3] == (-1, 1)


def test_the_median_of_a_hundred_lies_between_the_40th_and_the_61st():
    assert quantile(Counter(range(1, 101)), 0.5) == (50, 40, 61, 100)


def test_the_99th_percentile_covers_99_of_a_hundred():
    assert quantile(Counter({8: 99, 40: 1}), 0.99).value == 8
    assert quantile(Counter({8: 98, 40: 2}), 0.99).value == 40


def test_too_few_games_leave_the_interval_open():
    assert rounds_interval(quantile(Counter({8: 100}), 0.99), translator("en")) == "8 or more"
    assert rounds_interval(quantile(Counter({8: 1000}), 0.99), translator("en")) == "8 to 8"


def test_figures_are_written_as_each_language_does():
    assert percent(-0.0123, translator("it"), signed=True) == "−1,2%"
    assert percent(-0.00001, translator("en"), signed=True) == "+0.0%"
    assert interval(share(81, 263), translator("en")) == "25.5% to 36.6%"
