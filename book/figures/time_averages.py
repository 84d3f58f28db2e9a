r"""Running averages along twelve paths of two chains. With one closed class, every average finds
the stationary mean. With two, each finds the mean of the class where it began, and none finds the
overall mean. The dashed limits are the oracle's.
"""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

from stochcheck.oracle import chain


def draw() -> Figure:
    f, steps = np.array([0.0, 1.0, 2.0, 3.0]), 1500
    apart = np.array([[0.7, 0.3, 0, 0], [0.4, 0.6, 0, 0], [0, 0, 0.5, 0.5], [0, 0, 0.2, 0.8]])
    joined = 0.7 * apart + 0.3 / 4
    dates = np.arange(1, steps + 2)
    figure, panels = plt.subplots(1, 2, figsize=(7, 3.2), sharey=True, layout="constrained")
    for axes, P, title in zip(panels, (joined, apart), ("Ergodic", "Not ergodic"), strict=True):
        for seed in range(12):
            path = chain.simulate(P, seed % 4, steps, seed)
            axes.plot(dates, f[path].cumsum() / dates, color="C0", alpha=0.5, linewidth=0.8)
        for limit in chain.stationary_distributions(P) @ f:
            axes.axhline(limit, color="black", linestyle="--", linewidth=1)
        axes.set(title=title, xlabel="observations")
    panels[0].set_ylabel("time average")
    return figure
