"""What the extraction of a martingale needs besides stationarity."""

import numpy as np

from stochcheck.oracle import arma, chain, extraction
from stochcheck.oracle.arithmetic import array, ratio, zeros
from stochcheck.oracle.linalg import cholesky
from stochcheck.properties.framework.claims import assert_equal, assert_same, refute
from stochcheck.properties.framework.statements import counterexample


@counterexample(
    "counterexample/periodic-forecast-sum", "increments/forecast-sums", "extraction/poisson"
)
def forecasts_of_a_periodic_chain_have_no_sum() -> None:
    r"""The forecasts of a stationary, ergodic process of mean 0 can always be summed.

    Refutation: let $X$ flip between 1 and $-1$. From $X_0 = 1$ the partial sums are 1, 0, 1, 0 for
    ever. Poisson's equation still has the solution $g = X/2$, but it is not their limit.
    """
    P, f = array([[0, 1], [1, 0]]), array([1, -1])
    assert_same(chain.is_irreducible(P), True)
    sums = [extraction.forecast_sum(P, f, terms)[0] for terms in (1, 2, 3, 4, 2**40 + 1, 2**40)]
    assert_equal(sums, [1, 0, 1, 0, 1, 0])
    g = chain.poisson_solution(P, f)
    assert_equal(g, f / 2)
    refute(claimed=g[0], actual=sums[-1])


@counterexample("counterexample/finite-past", "increments/martingale-increment")
def a_finite_past_makes_the_martingale_increment_change() -> None:
    r"""The martingale increment is stationary when forecasts use only $X_1, \dots, X_t$.

    Refutation: take the Gaussian $X_t = W_t + W_{t-1}$. A short past reveals less about $W$ than
    a long one, so $M_1$, $M_2$ and $M_3$ have variances 9/2, 25/6 and 49/12. They only tend to 4,
    the variance given an infinite past.
    """
    model, dates = (zeros(0), array([1, 1]), ratio(1)), np.arange(4)
    gamma = arma.autocovariance(*model, 3)
    # Column t of the factor is how the news in X[t + 1] moves it and all later forecasts.
    news = cholesky(gamma[abs(dates - dates[:, None])])
    variances = news.sum(axis=0)[:-1] ** 2
    assert_equal(variances, [ratio(9, 2), ratio(25, 6), ratio(49, 12)])
    assert_equal(arma.long_run_variance(*model), 4)
    refute(claimed=variances[0], actual=variances[1])
