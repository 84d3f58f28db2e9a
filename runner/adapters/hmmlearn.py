"""hmmlearn: the forward algorithm in both of its implementations, and the hidden chain itself."""

from typing import Any

import numpy as np
from hmmlearn.base import BaseHMM
from hmmlearn.hmm import CategoricalHMM, GaussianHMM

import stochcheck
from stochcheck.oracle.arithmetic import Array


class _Tabulated(BaseHMM):  # type: ignore[misc]
    """Its observations are dates, which index a table of log densities: data may not hold -inf."""

    log_densities: Array

    def _compute_log_likelihood(self, X: Array) -> Array:
        return self.log_densities[X[:, 0]]

    def _generate_sample_from_state(self, state: int, random_state: object) -> list[int]:
        return [state]


def _model(kind: Any, P: Array, q0: Array, implementation: str = "log") -> Any:
    model = kind(n_components=len(P), implementation=implementation)
    model.transmat_, model.startprob_ = P, q0
    return model


def _score(model: Any, observations: Array) -> float:
    try:
        return model.score(observations[:, None])
    except ValueError as error:
        if "consider using implementation='log'" in str(error):  # a limit that it states itself
            raise NotImplementedError from error
        raise


@stochcheck.implements("chain.stationary_distribution")
def stationary_distribution(P: Array) -> Array:
    return _model(BaseHMM, P, P[0]).get_stationary_distribution()


@stochcheck.implements("chain.path_log_probability")
def path_log_probability(P: Array, q0: Array, path: Array) -> float:
    model = _model(CategoricalHMM, P, q0)
    model.emissionprob_ = np.eye(len(P))  # each state shows itself
    return _score(model, path)


@stochcheck.implements("chain.simulate")
def simulate(P: Array, start: int, steps: int, seed: int) -> Array:
    return _model(_Tabulated, P, P[0]).sample(steps + 1, random_state=seed, currstate=start)[1]


def _offer_likelihoods(implementation: str) -> None:
    def tabulated(P: Array, q0: Array, log_densities: Array) -> float:
        model = _model(_Tabulated, P, q0, implementation)
        model.log_densities = log_densities
        return _score(model, np.arange(len(log_densities)))

    def gaussian(P: Array, q0: Array, means: Array, variances: Array, y: Array) -> float:
        model = _model(GaussianHMM, P, q0, implementation)
        model.means_, model.covars_ = means[:, None], variances[:, None]
        return _score(model, y)

    tabulated.__name__ = gaussian.__name__ = implementation  # reports label a function by its name
    stochcheck.implements("regime.log_likelihood")(tabulated)
    stochcheck.implements("regime.gaussian_log_likelihood")(gaussian)


_offer_likelihoods("log")
_offer_likelihoods("scaling")
