"""Tempting statements about identifying shocks."""

from stochcheck.oracle import additive, identification
from stochcheck.oracle.arithmetic import array, eye
from stochcheck.oracle.linalg import rank
from stochcheck.properties.counterexamples.additive import three_four_five
from stochcheck.properties.framework.claims import assert_equal, assert_same, refute
from stochcheck.properties.framework.statements import counterexample


@counterexample("counterexample/no-row-permutation", "identification/reduction", fractions=True)
def reordering_rows_is_not_enough() -> None:
    r"""If $B$ has full column rank, picking and reordering its rows leaves an invertible block
    above zeros.

    Refutation: $B = (1, 1)'$ has no zero row in either order. Dropping the second row gives the
    form, but cannot be undone. Subtracting one row from the other does both.
    """
    B, dropping = array([[1], [1]]), array([[1, 0], [0, 0]])
    for permutation in (eye(2), eye(2)[::-1]):
        refute(claimed=0, actual=(permutation @ B)[1, 0])
    R = identification.reduction(eye(2), B).R
    assert_equal([dropping @ B, R @ B], [[[1], [0]], [[1], [0]]])
    assert_same((rank(dropping), rank(R)), (1, 2))


@counterexample("counterexample/rotating-b-alone", "identification/rotation", fractions=True)
def both_loadings_must_turn_together() -> None:
    r"""Rotating $B$ leaves the law of the data unchanged, so the size of the permanent response is
    not identified.

    Refutation: $F$ must rotate with $B$. Take $A = 1/2$, $B = (1, 0)$, $D = 1$, $F = (1, 4)$ and
    the rotation with cosine $3/5$. Turning $B$ alone moves the observable covariance $BF'$ from 1
    to $-13/5$. Turning both moves $h$ from $(3, 4)$ to $(5, 0)$, which has the same length.
    """
    A, B, D, F = three_four_five()
    turned_B, turned_F = identification.rotate(B, F, array([[3, -4], [4, 3]]) / 5)
    refute(claimed=B @ F.T, actual=turned_B @ F.T)
    assert_equal([B @ F.T, turned_B @ turned_F.T, 5 * turned_B @ F.T], [[[1]], [[1]], [[-13]]])
    assert_equal(additive.martingale_loading(A, B, D, F), [[3, 4]])
    assert_equal(additive.martingale_loading(A, turned_B, D, turned_F), [[5, 0]])
