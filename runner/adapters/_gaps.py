"""Gaps in the data, for filters that take a date's observation whole or not at all."""

import numpy as np

from stochcheck.oracle.arithmetic import Array


def unseen_dates(y: Array) -> Array:
    """Whether each date is unseen. A date that is seen in part is declined."""
    gaps = np.isnan(y)
    if (gaps.any(axis=1) != gaps.all(axis=1)).any():
        raise NotImplementedError("only whole dates can be missing")
    return np.asarray(gaps.all(axis=1))
