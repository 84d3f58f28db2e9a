"""The operations that a theorem calls: the oracle's own, or with somebody else's swapped in."""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any

from stochcheck.oracle import additive, arma, chain, income, likelihood, mean, regime, var


class Implementation:
    """`impl.var.lyapunov` is `oracle.var.lyapunov`, unless it has been replaced."""

    additive = additive
    arma = arma
    chain = chain
    income = income
    likelihood = likelihood
    mean = mean
    regime = regime
    var = var

    @classmethod
    def replacing(cls, operation: str, function: Callable[..., Any]) -> "Implementation":
        """The oracle, with `function` standing in for one operation."""
        subject, name = operation.split(".")
        impl = cls()
        setattr(impl, subject, SimpleNamespace(**vars(getattr(cls, subject)) | {name: function}))
        return impl
