"""Ergodicity belongs to a chain together with its start."""

from stochcheck.oracle import chain, chain_law
from stochcheck.oracle.arithmetic import array, ratio
from stochcheck.properties.framework.claims import assert_equal, assert_same, refute
from stochcheck.properties.framework.statements import counterexample


@counterexample(
    "counterexample/non-stationary-start",
    "chain/ergodic-measure",
    "chain/ergodic-relation",
    fractions=True,
)
def an_arbitrary_start_is_not_ergodic() -> None:
    """An irreducible chain is ergodic from any start, as is any chain that starts in one state.

    Refutation: an ergodic law must be stationary. A chain that flips between two states, started
    in state 0, is there with probability 1 at date 0 and with probability 0 at date 1. And if a
    chain moves from its start to either of two absorbing states with equal chances, ending in the
    first is an invariant event of probability 1/2.
    """
    flip, q0 = array([[0, 1], [1, 0]]), array([1, 0])
    assert_same(chain.is_irreducible(flip), True)
    refute(claimed=True, actual=chain_law.is_stationary(flip, q0))
    assert_equal(
        [q0 @ chain.conditional_expectation(flip, array([1, 0]), t) for t in (0, 1)], [1, 0]
    )

    fork = array([[0, 1, 1], [0, 2, 0], [0, 0, 2]]) / 2
    absorbed = chain.time_average_limit(fork, array([0, 1, 0]))[0]
    assert_equal(absorbed, ratio(1, 2))
    refute(claimed=True, actual=absorbed in (0, 1))
