"""Tempting statements about the regime filter."""

from stochcheck.oracle import regime
from stochcheck.oracle.arithmetic import array, ones
from stochcheck.properties.framework.claims import assert_equal, refute
from stochcheck.properties.framework.statements import counterexample


@counterexample("counterexample/filter-timing", "regime/update", "regime/model", fractions=True)
def the_recursion_gives_the_predicted_law() -> None:
    """The recursion's $Q_1$ is the posterior law of the regime that emitted the observation.

    Refutation: take the rows (1/2, 1/2) and (1/4, 3/4), an even start, and densities (3/4, 1/4).
    $Q_1 = (7/16, 9/16)$ is the law of the next regime. The emitting regime's posterior is
    (3/4, 1/4). Had the chain moved first and then emitted, it would be (9/14, 5/14).
    """
    P, q0, densities = array([[2, 2], [1, 3]]) / 4, ones(2) / 2, array([[3, 1]]) / 4
    result = regime.forward(P, q0, densities)
    moved_first = regime.forward(P, q0 @ P, densities).filtered[0]
    refute(claimed=result.predicted[1], actual=result.filtered[0])
    refute(claimed=result.predicted[1], actual=moved_first)
    assert_equal(result.predicted[1], array([7, 9]) / 16)
    assert_equal(result.filtered[0], array([3, 1]) / 4)
    assert_equal(moved_first, array([9, 5]) / 14)
