"""Tempting statements about nuisance parameters."""

from stochcheck.oracle import likelihood, nuisance
from stochcheck.oracle.arithmetic import array, diag, ratio, zeros
from stochcheck.properties.framework.claims import assert_equal, refute
from stochcheck.properties.framework.statements import counterexample


@counterexample(
    "counterexample/information-inverted",
    "nuisance/efficient-information",
    "nuisance/inequality",
    fractions=True,
)
def the_reciprocal_is_a_variance() -> None:
    """Information is $1/E u^2$, for the score's residual $u$, and rises as nuisance is added.

    Refutation: take two scores with variance 1 and covariance 1/2. Information falls from 1 to
    $E u^2 = 3/4$ when the nuisance is unknown. The reciprocal, 4/3, is the asymptotic variance.
    """
    V = array([[2, 1], [1, 2]]) / 2
    known, unknown = nuisance.information(V, 0, []), likelihood.efficient_information(V, 0)
    variance = nuisance.asymptotic_variance(V, 0)
    refute(claimed=variance, actual=unknown)
    assert_equal([known, unknown, variance], [1, ratio(3, 4), ratio(4, 3)])


@counterexample("counterexample/orthogonal-nuisance", "nuisance/inequality", fractions=True)
def an_orthogonal_nuisance_costs_nothing() -> None:
    r"""Knowing a nuisance parameter always gives strictly more information.

    Refutation: the mean and variance of a standard normal have $V = \mathrm{diag}(1, 1/2)$. The
    information on the mean is 1, whether or not the variance is known. The same holds for the
    coefficient of an autoregression at 0, which has the same $V$.
    """
    V = likelihood.ar_information(zeros(1), ratio(1))
    assert_equal(V, diag(array([1, ratio(1, 2)])))
    known, unknown = nuisance.information(V, 0, []), likelihood.efficient_information(V, 0)
    refute(claimed=True, actual=known > unknown)
    assert_equal([known, unknown], [1, 1])
