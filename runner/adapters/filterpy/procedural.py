"""The functions that keep no state."""

from filterpy import kalman

import stochcheck
from stochcheck.adapters.filterpy._model import Model, Moments, implements
from stochcheck.oracle.arithmetic import Array


@implements("kalman.smoothed")
def procedural_smoother(model: Model) -> Moments:
    # Unlike the method, it takes entry k for the move away from date k.
    return kalman.rts_smoother(*kalman.batch_filter(*model)[:2], model.Fs[1:], model.Qs[1:])[:2]


@implements("kalman.filtered")
def procedural_filter(model: Model) -> Moments:
    return kalman.batch_filter(*model)[:2]


@implements("kalman.log_likelihood")
def procedural_likelihood(model: Model) -> float:
    x, P, total = model.x, model.P, 0.0
    for z, F, Q, H, R in model.dates():
        x, P, *_, term = kalman.update(*kalman.predict(x, P, F, Q), z, R, H, return_all=True)
        total += 0 if z is None else term
    return total


@stochcheck.implements("var.path", accepts=("strided",))
def path(A: Array, B: Array, x0: Array, shocks: Array) -> list[Array]:
    states = [x0]
    for shock in shocks:
        states.append(kalman.predict_steadystate(states[-1], A, u=shock, B=B))
    return states


@stochcheck.implements("var.moments", accepts=("strided",))
def moments(A: Array, B: Array, mean0: Array, cov0: Array, t: int) -> Moments:
    x, P = mean0, cov0
    for _ in range(t):
        x, P = kalman.predict(x, P, A, B @ B.T)
    return x, P
