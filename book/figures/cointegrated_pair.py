r"""Two series that share one trend and one martingale. The oracle finds the combination that
cancels both, and that combination goes nowhere.
"""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

from stochcheck.oracle import additive


def draw() -> Figure:
    A, B, D, F, nu = [[0.75]], [[0, 1]], [[0.25], [0]], [[1, -1], [2, 0]], [0.0625, 0.125]
    shocks = np.random.default_rng(2).standard_normal((400, 2))
    parts = additive.decompose(A, B, D, F, nu, [0], [0, 0], shocks)
    levels = parts.trend + parts.martingale + parts.stationary + parts.constant
    (v,) = additive.cointegrating_space(A, B, D, F, nu)
    v = v / v[0]
    figure, (top, bottom) = plt.subplots(2, figsize=(7, 4.6), sharex=True, layout="constrained")
    top.plot(levels, label=["$Y_1$", "$Y_2$"])
    top.set_ylabel("levels")
    top.legend()
    bottom.plot(levels @ v, color="black", linewidth=0.8)
    bottom.set(xlabel="date", ylabel=f"$Y_1 {v[1]:+g} Y_2$")
    return figure
