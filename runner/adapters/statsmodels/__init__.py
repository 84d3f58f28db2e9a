"""statsmodels, with a module for each subject."""

from stochcheck.adapters.statsmodels import arma, estimate, kalman, regime, state_space, var

__all__ = ["arma", "estimate", "kalman", "regime", "state_space", "var"]
