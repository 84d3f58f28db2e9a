"""What is particular to the hmmlearn adapter."""

import pytest

from stochcheck.properties.judging.outcome import Verdict
from tests.examining import bundled, verdict

pytestmark = pytest.mark.thorough


def test_hmmlearn_declines_an_outlier_only_where_it_says_so():
    scaling, log = (bundled("hmmlearn", "regime.log_likelihood", how) for how in ("scaling", "log"))
    assert verdict(scaling, [[1]], [1], [[-800]]) is Verdict.DECLINED
    assert verdict(log, [[1]], [1], [[-800]]) is Verdict.PASSED
