"""What a user would write without stochcheck: Hypothesis, and a 60-digit reference in mpmath."""

from collections.abc import Callable
from itertools import count
from typing import Any

import hypothesis
import mpmath
import numpy as np
from hypothesis import strategies as st

from stochcheck.properties.families.draw import Draw
from stochcheck.properties.operations.cases import Recipe

mpmath.mp.dps = 60


def lyapunov(A: Any, Q: Any) -> Any:
    power, S = mpmath.matrix(A.tolist()), mpmath.matrix(Q.tolist())
    while mpmath.mnorm(power, 1) > 1e-30:
        S, power = S + power * S * power.T, power * power
    return S.tolist()


def stationary_distribution(P: Any) -> Any:
    k = len(P)
    equations = mpmath.matrix(P.tolist()).T - mpmath.eye(k)
    equations[k - 1, :] = mpmath.ones(1, k)
    return list(mpmath.lu_solve(equations, mpmath.eye(k)[:, k - 1]))


def filtered(P: Any, q0: Any, log_densities: Any) -> Any:
    moves, law, rows = mpmath.matrix(P.tolist()).T, mpmath.matrix(q0.tolist()), []
    for logs in log_densities.tolist():
        weights = [before * mpmath.exp(log) for before, log in zip(law, logs, strict=True)]
        posterior = mpmath.matrix(weights) / mpmath.fsum(weights)
        rows.append(list(posterior))
        law = moves * posterior
    return rows


def check(
    reference: Callable[..., Any], function: Callable[..., Any], recipes: list[Recipe]
) -> int:
    """Compare `function` with `reference` on the recipes' own inputs, and count the comparisons.

    Hypothesis draws as many choices as each input takes, but the seeded ones are used, so that
    both sides of the benchmark get the same inputs.
    """
    positions, judged = count(), 0

    @hypothesis.settings(
        max_examples=len(recipes),
        database=None,
        deadline=None,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(st.data())
    def test(data: st.DataObject) -> None:
        nonlocal judged
        recipe = recipes[next(positions) % len(recipes)]
        seeded = Draw.seeded(recipe.seed).choose

        def choose(low: int, high: int) -> int:
            data.draw(st.integers(0, 20))
            return seeded(low, high)

        arguments = recipe.operation.draw(Draw(choose), recipe.conditions).values()
        try:
            expected = np.array(reference(*arguments), dtype=float)
        except ZeroDivisionError:  # 60 digits cannot tell the rarest moves from none
            return
        np.allclose(function(*arguments), expected)
        judged += 1

    test()
    return judged
