"""What is particular to the PyDTMC adapter."""

import sys

import numpy as np
import pytest

from stochcheck import targets
from stochcheck.errors import UsageError
from stochcheck.properties.judging.outcome import Verdict
from tests.examining import bundled, verdict

pytestmark = pytest.mark.thorough


# These fail most general models, which could hide a mistake of the adapter's own.
@pytest.mark.parametrize("name", ["log_likelihood", "filtered", "smoothed", "viterbi"])
def test_the_hidden_chain_is_right_from_a_stationary_start(name):
    P, q0 = [[0.9, 0.1], [0.3, 0.7]], [0.75, 0.25]
    log_densities = [[1, 1], [-3, 2], [-np.inf, -1], [4, 0]]
    assert verdict(bundled("pydtmc", f"regime.{name}"), P, q0, log_densities) is Verdict.PASSED


@pytest.mark.parametrize(
    ("path", "expected"),
    [([0, 1, 0], Verdict.PASSED), ([0, 1] * 400, Verdict.DECLINED)],
    ids=["impossible", "too rare for a float"],
)
def test_only_an_underflow_is_declined(path, expected):
    P = [[0.9, 0.1], [0, 1] if expected is Verdict.PASSED else [0.1, 0.9]]
    implementation = bundled("pydtmc", "chain.path_log_probability")
    assert verdict(implementation, P, [0.5, 0.5], path) is expected


def test_its_absence_is_explained(monkeypatch):
    monkeypatch.setitem(sys.modules, "pydtmc", None)
    monkeypatch.delitem(sys.modules, "stochcheck.adapters.pydtmc", raising=False)
    with pytest.raises(UsageError, match=r"extra \[pydtmc\].*pip install --no-deps pydtmc"):
        targets.load("pydtmc")
