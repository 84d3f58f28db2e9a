"""filterpy, with a module for each kind of filter."""

from stochcheck.adapters.filterpy import factored, nonlinear, plain, procedural

__all__ = ["factored", "nonlinear", "plain", "procedural"]
