r"""One path of an additive functional, and the oracle's split of it. The trend and the martingale
carry the level away. The stationary part stays near 0.
"""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

from stochcheck.oracle import additive


def draw() -> Figure:
    A, B, D, F = [[0.8]], [[1.0, 0.0]], [[0.4]], [[-1.5, 0.7]]
    shocks = np.random.default_rng(4).standard_normal((200, 2))
    parts = additive.decompose(A, B, D, F, [0.15], [0.0], [0.0], shocks)
    figure, (top, bottom) = plt.subplots(2, figsize=(7, 4.6), sharex=True, layout="constrained")
    level = parts.trend + parts.martingale + parts.stationary + parts.constant
    top.plot(level, color="black")
    top.set_ylabel("level $Y_t$")
    bottom.plot(parts.trend, linestyle="--", label="trend")
    bottom.plot(parts.martingale, label="martingale")
    bottom.plot(parts.stationary, linewidth=0.8, label="stationary")
    bottom.set(xlabel="date $t$", ylabel="its parts")
    bottom.legend(ncols=3, loc="upper left")
    return figure
