"""The arguments of the simulators. Families draw the model, and never the noise."""

import hashlib
from typing import Any

from stochcheck.oracle.arithmetic import ratio
from stochcheck.properties.families import chains, matrices, systems
from stochcheck.properties.families.conditions import Condition, Has
from stochcheck.properties.families.draw import Draw

RUNS = (
    Condition("shortest", "length", "many paths of at most 3 steps"),
    Condition("long", "length", "20,000 steps"),
    Condition("very-long", "length", "100,000 steps", alone=True),
    Condition("seed-zero", "length", "the seed is 0", alone=True),
)
UNCOMMON = Condition("uncommon-moves", "", "a probability of 0.004, over 100,000 steps", alone=True)


def _run(draw: Draw, has: Has, model: dict[str, Any]) -> dict[str, Any]:
    """`model` with a length, and a seed that is a hash of the model and of the run's seed."""
    if "shortest" in has:
        steps = draw.choice([0, 1, 2, 3, 1, 3])
    elif has & {"long", "very-long", UNCOMMON.name}:
        steps = 20_000 if "long" in has else 100_000
    elif "very-large" in has and "P" in model:
        steps = 9_000
    else:
        steps = draw.integer(1001, 1200, shrinks_to=0)
    if "explosive" in has:
        steps = min(steps, 30)
    text = repr([draw.integer(0, 2**30), *(values.tolist() for values in model.values())])
    seed = 1 + int.from_bytes(hashlib.sha256(text.encode()).digest()) % (2**31 - 1)
    return model | {"steps": steps, "seed": 0 if "seed-zero" in has else seed}


def chain(draw: Draw, has: Has) -> dict[str, Any]:
    """A chain, a starting state, a length and a seed."""
    brief = not has & {"very-long", UNCOMMON.name}
    k = chains.state_count(draw, has) if brief else draw.integer(2, 3)
    if "very-large" in has and k > 50:  # no oracle has to solve it, so it can outgrow a byte
        k += 160 if k > 100 else 50
    P = chains.transition(draw, has, k)
    if UNCOMMON.name in has:
        seldom = draw.integer(0, k - 1)
        P[:, seldom - 1] += P[:, seldom] - ratio(4, 1000)
        P[:, seldom] = ratio(4, 1000)
    return _run(draw, has, {"P": P}) | {"start": draw.integer(0, k - 1)}


def var(draw: Draw, has: Has) -> dict[str, Any]:
    """A system, a length and a seed."""
    if "very-long" in has and draw.in_turn([False] * 4 + [True]):
        # Only so many shocks tell a normal from a sum of twelve uniforms.
        model = systems.plain_system(draw, has, 8, 8, 1)
        return _run(draw, has, {"A": model.A, "B": matrices.invertible(draw, 8), "x0": model.x0})
    model = systems.system(draw, has)
    return _run(draw, has, {"A": model.A, "B": model.B, "x0": model.x0})
