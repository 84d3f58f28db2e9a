"""The arguments of the operations on chains, for a given set of conditions."""

from typing import Any

import numpy as np

from stochcheck.oracle import chain as oracle
from stochcheck.oracle.arithmetic import eye, ratio
from stochcheck.properties.families import chains, regimes
from stochcheck.properties.families.conditions import Condition, Has, length
from stochcheck.properties.families.draw import Draw

IMPOSSIBLE_PATH = Condition("impossible", "pattern", "the path's start or one move cannot happen")
RIVALS = (
    Condition("equal", "rival", "the two chains are the same"),
    Condition("same-support", "rival", "the two chains forbid the same moves"),
    Condition("forbidden", "rival", "P forbids a move of P0, which may or may not recur"),
    Condition(
        "rarely-forbidden", "rival mixing", "P is P0 without its moves of 1e-9 to 1e-20", True
    ),
    Condition("close", "rival", "the two chains differ by 1e-2 to 1e-4", stress=True),
)


def chain(draw: Draw, has: Has) -> dict[str, Any]:
    """A chain with a start and a function of its state."""
    return vars(chains.chain(draw, has, draw.integer(2, 4) if "very-long" in has else None))


def travelled(draw: Draw, has: Has) -> dict[str, Any]:
    """A chain and a path."""
    model = chain(draw, has | {"zeros"} if "impossible" in has else has)
    path = regimes.possible_path(draw, model["P"], model["q0"], length(draw, has, least=1))
    if len(path) > 5000 and model["P"][path[-1], path[-1]]:  # more than 16 bits can count
        path += path[-1:] * 66_000
    if "rare-start" in has:
        model["q0"] = chains.made_rare(draw, model["q0"], path[0])
    if "impossible" in has:
        at = draw.in_turn([draw.integer(0, len(path) - 1), 0, len(path) - 1])
        if at:
            path[at] = int(model["P"][path[at - 1]].argmin())
        else:
            model["q0"] = eye(len(model["P"]))[path[0] - 1]
    return model | {"path": np.array(path)}


def rivals(draw: Draw, has: Has) -> dict[str, Any]:
    """A true chain and a model of it. A condition on mixing may apply to either."""
    k, mixing = chains.state_count(draw, has), has & {one.name for one in chains.MIXING}
    if not has & {"zeros", "cycles"}:
        k = min(k, 36)  # each possible move costs a logarithm
    P0 = chains.transition(draw, has - mixing if draw.flag(3) else has, k)
    P = chains.transition(draw, mixing - {"leaky"}, k)
    if "equal" in has:
        P = P0.copy()
    elif "close" in has:
        P = P0 + (P - P0) * ratio(1, 10 ** draw.integer(2, 4))
    elif "rarely-forbidden" in has:
        P0, P = P0 + (P - P0) * ratio(1, 10 ** draw.in_turn([9, 20, 13])), P0
    elif "same-support" in has:
        P = np.where(P > 0, P, P0) * (P0 > 0)
        P /= P.sum(axis=1)[:, None]
    elif "forbidden" in has or ("rare-moves" in has and draw.flag()):
        rarest = int(oracle.stationary_distribution(P0).argmin())
        state = rarest if mixing else draw.integer(0, k - 1)
        P[state] = eye(k)[draw.integer(0, k - 1)]
    if "transient" in has and draw.flag():
        left = oracle.stationary_distribution(P0) == 0
        P[left] = eye(k)[left]
    return {"P0": P0, "P": P}


def hidden(draw: Draw, has: Has) -> dict[str, Any]:
    """A hidden chain with log densities."""
    return vars(regimes.hidden_chain(draw, has))


def gaussian(draw: Draw, has: Has) -> dict[str, Any]:
    """A hidden chain with normal observations."""
    return vars(regimes.gaussian_hidden_chain(draw, has))
