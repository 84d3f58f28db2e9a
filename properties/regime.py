"""Filtering a hidden regime."""

from stochcheck.oracle.arithmetic import eye, ones
from stochcheck.properties.families.regimes import HiddenChain, hidden_chains
from stochcheck.properties.framework.claims import assert_at_most, assert_equal
from stochcheck.properties.framework.implementation import Implementation
from stochcheck.properties.framework.statements import theorem
from stochcheck.properties.routes.bayes import weighted_paths
from stochcheck.properties.routes.paths import expectation


@theorem("regime/update", model=hidden_chains())
def the_recursion_is_bayes_rule(impl: Implementation, model: HiddenChain) -> None:
    r"""The law of the next regime is $Q_{t+1} = P' \mathrm{diag}(Q_t) \psi / Q_t'\psi$.

    Hypotheses: regime $X_t$ emits observation $t$, whose densities are $\psi$, and $Q_t'\psi > 0$.

    Check: every path of the regime is weighted by the density that it gives to the data.
    """
    predicted = impl.regime.predicted(model.P, model.q0, model.log_densities)
    indicator = eye(len(model.P))
    for t, law in enumerate(predicted):
        paths = weighted_paths(model.P, model.q0, model.log_densities[:t])
        assert_equal(law, expectation(paths, lambda path: indicator[path[-1]]))


@theorem("regime/probabilities", model=hidden_chains("outliers", dates=40))
def the_filter_yields_probabilities(impl: Implementation, model: HiddenChain) -> None:
    """Every $Q_t$ is non-negative and sums to one, whatever the data.

    Hypotheses: the data have positive likelihood.

    Check: on long samples with outliers and impossible observations. Any normalised vector would
    pass, so each $Q_{t+1}$ must also be one move on from the filtered law.
    """
    predicted = impl.regime.predicted(model.P, model.q0, model.log_densities)
    filtered = impl.regime.filtered(model.P, model.q0, model.log_densities)
    for laws in (predicted, filtered):
        assert_at_most(0, laws)
        assert_equal(laws.sum(axis=1), ones(len(laws)))
    assert_equal(predicted[1:], filtered @ model.P)
