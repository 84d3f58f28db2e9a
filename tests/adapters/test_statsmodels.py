"""What is particular to the statsmodels adapter."""

import numpy as np
import pytest

from stochcheck.properties.judging.outcome import Verdict
from tests.examining import bundled, verdict

pytestmark = pytest.mark.thorough


@pytest.mark.parametrize(
    ("P", "q0"),
    [
        ([[1]], [1]),
        ([[0.9, 0.1], [0.3, 0.7]], [0.5, 0.5]),
        ([[1 - 1e-9, 1e-9], [1e-9, 1 - 1e-9]], [0.5, 0.5]),
    ],
    ids=["one regime", "a start that is not stationary", "a rare move into the last regime"],
)
def test_statsmodels_declines_what_it_cannot_express(P, q0):
    implementation = bundled("statsmodels", "regime.gaussian_log_likelihood")
    assert (
        verdict(implementation, P, q0, np.arange(len(P)), np.ones(len(P)), [0.3])
        is Verdict.DECLINED
    )
