"""What a user would write without stochcheck: Hypothesis, and a 60-digit reference in mpmath."""

import time
from collections.abc import Callable
from contextlib import suppress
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


def rate(reference: Callable[..., Any], recipes: list[Recipe]) -> float:
    """References computed per CPU second, on the recipes' own inputs.

    Hypothesis draws as many choices as an input takes, but the seeded ones are used, so that both
    sides of the benchmark get the same inputs. Its work between examples is not counted.
    """
    waiting, assigned, seconds = list(recipes), dict[int, Recipe | None](), []
    entry = st.integers(0, 20)

    @hypothesis.settings(
        max_examples=20 * len(recipes),
        database=None,
        deadline=None,
        suppress_health_check=list(hypothesis.HealthCheck),
    )
    @hypothesis.given(st.integers(0, 2**64), st.data())
    def test(ticket: int, data: st.DataObject) -> None:
        if is_new := ticket not in assigned:
            assigned[ticket] = waiting.pop() if waiting else None
        if (recipe := assigned[ticket]) is None:
            return
        started, seeded = time.process_time(), Draw.seeded(recipe.seed).choose

        def choose(low: int, high: int) -> int:
            data.draw(entry)
            return seeded(low, high)

        arguments = recipe.operation.draw(Draw(choose, recipe.turn), recipe.conditions).values()
        if is_new:
            with suppress(ZeroDivisionError):  # 60 digits cannot tell the rarest moves from none
                np.array(reference(*arguments), dtype=float)
            seconds.append(time.process_time() - started)

    test()
    assert not waiting
    return len(seconds) / sum(seconds)
