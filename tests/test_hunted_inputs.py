"""Valid inputs on which an accuracy rule once failed sound code, or broke down."""

import pytest

import stochcheck
from tests.sound import SOUND
from tests.sound.textbook import TEXTBOOK
from tests.sound.variants import VARIANTS

# What is special about the input: the operation, and then its arguments.
JUDGED = {
    "a variance that cancels in a covariance recursion": (
        "var.variance_decomposition",
        [[[0, 0, 0], [0, 0, 0], [0.7, -0.3, 0]]], [[0.3, 0.6], [0.7, 1.4], [1e-7, 1e-7]], 1,
    ),
}  # fmt: skip

UNJUDGED = {
    "data whose squares underflow": ("estimate.ljung_box", [0, 1e-170, 3e-170], 1),
    "data whose squares overflow": ("estimate.yule_walker", [0, 1e170, 3e170], 1),
    "beta cancels two of three slow modes": (
        "arma.forecast", [0.86030146, 0, 0.9999997, -0.86030135], [0.9] * 6, 1.7, [0.9, 0, 0.6], 1,
    ),
    "a nearly exact series, and a slow mode that it hardly sees": (
        "kalman.steady_state", [[1, 0], [0, 0.999997]],
        [[0.6123747, 0.78254285], [0.78254285, 1]], [[0.009, 0.009]], [[8e-14]],
    ),
    "no noise, and roots within rounding of the circle": (
        "kalman.steady_state", [[0.725, -0.75], [0.4875, 0.875]], [[0, 0], [0, 0]],
        [[1, -0.9]], [[3]],
    ),
}  # fmt: skip


def verdicts(name, *arguments):
    others = [function for operation, function in VARIANTS.values() if operation == name]
    subjects = [SOUND[name], TEXTBOOK[name], *others]
    return {str(stochcheck.compare(name, one, *arguments).verdict) for one in subjects}


@pytest.mark.parametrize("case", JUDGED)
def test_every_sound_method_is_judged_and_none_fails(case):
    assert verdicts(*JUDGED[case]) - {"declined"} in ({"passed"}, {"passed", "imprecise"})


@pytest.mark.parametrize("case", UNJUDGED)
def test_input_past_the_reach_of_a_standard_method_fails_nothing(case):
    assert verdicts(*UNJUDGED[case]) - {"declined"} == {"unjudged"}
