"""The limits of de Finetti's theorem."""

from stochcheck.oracle import chain, exchangeable
from stochcheck.oracle.arithmetic import array, ratio
from stochcheck.properties.framework.claims import assert_equal, assert_same, refute
from stochcheck.properties.framework.statements import counterexample


@counterexample(
    "counterexample/finite-exchangeable",
    "exchangeable/mixture",
    "exchangeable/stationary",
    fractions=True,
)
def a_finite_exchangeable_law_need_not_be_a_mixture() -> None:
    """Every exchangeable law is a mixture of i.i.d. laws, and so is every stationary law.

    Refutation: let 01 and 10 be equally likely. The two dates are exchangeable with covariance
    -1/4, but in a mixture that covariance is a variance. And the stationary chain with rows
    (1/2, 1/2) and (1/4, 3/4) is not even exchangeable: 001 has probability 1/12, and 010 has 1/24.
    """
    law = array([[0, 1], [1, 0]]) / 2
    assert_same(exchangeable.is_exchangeable(law), True)
    covariance = law[1, 1] - law[1].sum() * law[:, 1].sum()
    assert_equal(covariance, ratio(-1, 4))
    refute(claimed=True, actual=covariance >= 0)

    P = array([[2, 2], [1, 3]]) / 4
    q0 = chain.stationary_distribution(P)
    early, late = (chain.path_probability(P, q0, path) for path in ([0, 1, 0], [0, 0, 1]))
    assert_equal([late, early], [ratio(1, 12), ratio(1, 24)])
    refute(claimed=late, actual=early)
