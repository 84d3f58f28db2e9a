"""When the conditional expectation operator fails to shrink a function."""

from stochcheck.oracle import chain
from stochcheck.oracle.arithmetic import array, ratio, sqrt
from stochcheck.oracle.markov_operator import contraction_modulus, squared_norm
from stochcheck.properties.framework.claims import assert_equal, assert_same, refute
from stochcheck.properties.framework.statements import counterexample


@counterexample("counterexample/aperiodic-without-contraction", "operator/strong-contraction")
def an_aperiodic_chain_need_not_contract() -> None:
    """If a chain is ergodic, or at least if it is also aperiodic, $T$ has norm under 1 on the
    functions of mean zero.

    Refutation: for a chain that flips between two states the norm is 1. The chain that moves from
    0 to 1 to 2, and then to 0 or 1 with equal chances, is aperiodic. Yet $f = (-2, -2, 3)$ has mean
    zero, and both $f$ and $Tf$ have squared norm 6. Only a power of $T$ must contract: here $T^2$
    has squared norm 0.6545.
    """
    assert_equal(contraction_modulus(array([[0, 1], [1, 0]]), array([1, 1]) / 2), 1)

    P, f = array([[0, 2, 0], [0, 0, 2], [1, 1, 0]]) / 2, array([-2, -2, 3])
    q0 = chain.stationary_distribution(P)
    assert_same((chain.is_irreducible(P), chain.period(P)), (True, 1))
    assert_equal(q0 @ f, 0)
    before, after = squared_norm(q0, f), squared_norm(q0, chain.conditional_expectation(P, f, 1))
    assert_equal([before, after, contraction_modulus(P, q0)], [6, 6, 1])
    refute(claimed=True, actual=after < before)
    assert_equal(contraction_modulus(P @ P, q0) ** 2, (3 + sqrt(ratio(5))) / 8)


@counterexample("counterexample/non-stationary-norm", "operator/weak-contraction", fractions=True)
def the_norm_must_use_a_stationary_law() -> None:
    """The norm of $Tf$ is at most that of $f$, whichever law of the state defines the norm.

    Refutation: let a chain start in state 0 and move to state 1 for good, and let $f = (0, 1)$.
    Under the law of the start, $f$ has norm 0 and $Tf$ has norm 1.
    """
    P, q0, f = array([[0, 1], [0, 1]]), array([1, 0]), array([0, 1])
    before, after = squared_norm(q0, f), squared_norm(q0, chain.conditional_expectation(P, f, 1))
    assert_equal([before, after], [0, 1])
    refute(claimed=True, actual=after <= before)
