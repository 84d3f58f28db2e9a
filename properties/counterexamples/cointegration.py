"""Tempting statements about cointegration."""

from stochcheck.oracle import additive, var
from stochcheck.oracle.arithmetic import array, zeros
from stochcheck.properties.framework.claims import assert_equal, assert_same, refute
from stochcheck.properties.framework.statements import counterexample


@counterexample(
    "counterexample/cointegrated-cold-start", "cointegration/stationary-level", fractions=True
)
def the_level_needs_the_right_start() -> None:
    r"""A series with no trend and no martingale part is stationary, however it starts.

    Refutation: let $\Delta Y_t = W_t - W_{t-1}$ and $Y_0 = 0$. Then $Y_t = W_t - W_0$ has variances
    0, 2, 2, 2. That its increments are stationary shows nothing: so are a random walk's.
    """
    A, B, D, F = (array([[entry]]) for entry in (0, 1, -1, 1))
    assert_same(additive.is_cointegrating(A, B, D, F, zeros(1), array([1])), True)
    move, noise, start = array([[0, 0], [-1, 1]]), array([[1], [1]]), array([[1, 0], [0, 0]])
    variances = [var.moments(move, noise, zeros(2), start, t)[1][1, 1] for t in range(4)]
    refute(claimed=variances[0], actual=variances[1])
    assert_equal(variances, [0, 2, 2, 2])
