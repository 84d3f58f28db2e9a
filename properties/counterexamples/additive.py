"""Tempting statements about the responses of an additive functional."""

from stochcheck.oracle import additive
from stochcheck.oracle.arithmetic import Array, Number, array, ratio
from stochcheck.properties.framework.claims import assert_equal, refute
from stochcheck.properties.framework.statements import counterexample


def _delayed_growth() -> tuple[Number, Number, Array]:
    """h, D(I - A)^-1 and the first three responses, for A = 1/2, B = 2, D = 1 and F = 0."""
    A, B, D, F = (array([[entry]]) for entry in (ratio(1, 2), 2, 1, 0))
    responses = additive.impulse_response(A, B, D, F, 2).ravel()
    assert_equal(responses, [0, 2, 3])
    h, G = additive.martingale_loading(A, B, D, F), additive.forecast_loading(A, D)
    return h.item(), G.item(), responses


@counterexample("counterexample/impulse-decays-twice", "additive/impulse", fractions=True)
def the_state_has_already_decayed() -> None:
    r"""The response of $Y_t$ to $W_1$ is $hW_1 - D(I - A)^{-1}A^{t-1}X_t$.

    Refutation: $X_t = A^{t-1}BW_1$ holds the decay already. With $A = 1/2$, $B = 2$, $D = 1$ and
    $F = 0$ the responses are 0, 2, 3, and this formula gives 0, 3, $15/4$.
    """
    h, G, responses = _delayed_growth()
    claimed = [h - G * ratio(1, 2**j) * ratio(2, 2**j) for j in range(3)]
    refute(claimed=claimed, actual=responses)
    assert_equal(claimed, [0, 3, ratio(15, 4)])


@counterexample("counterexample/impulse-without-loading", "additive/impulse", fractions=True)
def the_shock_enters_through_its_loading() -> None:
    r"""The transitory part of the response of $Y_t$ to $W_1$ is $-D(I - A)^{-1}A^{t-1}W_1$.

    Refutation: the shock reaches the state as $BW_1$. With $A = 1/2$, $B = 2$, $D = 1$ and $F = 0$
    the responses are 0, 2, 3, and leaving out $B$ gives 2, 3, $7/2$.
    """
    h, G, responses = _delayed_growth()
    claimed = [h - G * ratio(1, 2**j) for j in range(3)]
    refute(claimed=claimed, actual=responses)
    assert_equal(claimed, [2, 3, ratio(7, 2)])


@counterexample("counterexample/impact-is-not-permanent", "additive/impulse", fractions=True)
def the_permanent_effect_takes_time() -> None:
    r"""The response of $Y_t$ to $W_1$ is $hW_1$ at every date.

    Refutation: that is the response of the martingale, which $Y$ has only in the limit. With
    $A = 1/2$, $B = 2$, $D = 1$ and $F = 0$, $h$ is 4 and the responses begin 0, 2, 3.
    """
    h, _, responses = _delayed_growth()
    refute(claimed=[h, h, h], actual=responses)
    assert_equal(h, 4)


def three_four_five() -> tuple[Array, Array, Array, Array]:
    """A, B, D and F of a model with one state, two shocks and h = (3, 4)."""
    return array([[ratio(1, 2)]]), array([[1, 0]]), array([[1]]), array([[1, 4]])


@counterexample("counterexample/non-unit-shock", "additive/permanent-direction", fractions=True)
def size_and_direction_both_matter() -> None:
    r"""The long-run response to a permanent shock is $|h|$.

    Refutation: only for the shock of length 1 that points along $h$. With $h = (3, 4)$ that one
    gives 5, but $(1, 0)$ gives 3, the opposite shock gives $-5$, and $h$ itself gives 25.
    """
    h = additive.martingale_loading(*three_four_five())[0]
    best = additive.permanent_shock(*three_four_five(), 0)
    effects = [h @ shock for shock in (array([1, 0]), -best, h)]
    for effect in effects:
        refute(claimed=h @ best, actual=effect)
    assert_equal([h @ best, *effects], [5, 3, -5, 25])
