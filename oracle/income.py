"""The permanent-income model, where log income is an additive functional of a VAR."""

from stochcheck.oracle import additive
from stochcheck.oracle.arithmetic import Array, Number, exp
from stochcheck.oracle.boundary import precise
from stochcheck.oracle.stability import require_stable


@precise(A="n n", B="n m", D="1 n", F="1 m", rho="", nu="")
def consumption_loading(A: Array, B: Array, D: Array, F: Array, rho: Number, nu: Number) -> Array:
    r"""$F + \lambda D(I - \lambda A)^{-1}B$: how log consumption responds to each shock.

    Capital is zero and $\lambda = e^{\nu - \rho}$. $A$ must be stable, and $\rho > \nu$.
    """
    require_stable(A)
    if rho <= nu:
        raise ValueError("rho must exceed nu, or income has no finite present value")
    discount = exp(nu - rho)
    return (F + discount * additive.forecast_loading(discount * A, D) @ B)[0]
