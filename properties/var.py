"""Vector autoregressions."""

import numpy as np

from stochcheck.oracle.arithmetic import eye
from stochcheck.oracle.linalg import solve
from stochcheck.properties.families.systems import System, systems
from stochcheck.properties.framework.claims import assert_equal
from stochcheck.properties.framework.implementation import Implementation
from stochcheck.properties.framework.statements import theorem


@theorem("var/lyapunov", model=systems())
def stationary_covariance_is_the_only_fixed_point(impl: Implementation, model: System) -> None:
    r"""The stationary covariance $\sum_j A^j Q A'^j$ is the only solution of $S = ASA' + Q$.

    Hypotheses: $A$ is stable.

    Check: the summed series is put into the equation, and compared with the solution of its
    $n^2$ linear equations by elimination, which fails unless there is exactly one.
    """
    A, Q, n = model.A, model.Q, len(model.A)
    S = impl.var.lyapunov(A, Q)
    assert_equal(S, A @ S @ A.T + Q)
    assert_equal(S.ravel(), solve(eye(n * n) - np.kron(A, A), Q.ravel()))
