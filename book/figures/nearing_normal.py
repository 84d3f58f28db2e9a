r"""The exact law of the number of visits that a persistent chain pays to its rarer state in $n$
dates, centred and divided by $\sqrt{n}$. Nothing is simulated. The law nears the normal with the
long-run variance (solid), not the one with the variance of a single date (dashed).
"""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

from stochcheck.oracle import chain


def draw() -> Figure:
    P, f = np.array([[0.9, 0.1], [0.3, 0.7]]), np.array([0, 1])
    stationary = chain.stationary_distribution(P)
    mean, long_run = stationary @ f, chain.asymptotic_variance(P, f)
    z = np.linspace(-3, 3, 300)
    figure, panels = plt.subplots(1, 3, figsize=(7, 3), sharey=True, layout="constrained")
    for axes, n in zip(panels, (8, 40, 400), strict=True):
        joint = np.zeros((n + 1, 2))  # the law of (visits so far, next state)
        joint[0] = stationary
        for _ in range(n):
            joint[:, 1] = np.roll(joint[:, 1], 1)
            joint = joint @ P
        edges = (np.arange(n + 2) - 0.5 - n * mean) / np.sqrt(n)
        axes.stairs(joint.sum(axis=1) * np.sqrt(n), edges, fill=True, alpha=0.5)
        for variance, style in ((long_run, "-"), (mean * (1 - mean), "--")):
            density = np.exp(-(z**2) / (2 * variance)) / np.sqrt(2 * np.pi * variance)
            axes.plot(z, density, style, color="black", linewidth=1)
        axes.set(title=f"$n = {n}$", xlim=(-3, 3))
    panels[0].set_ylabel("density")
    panels[1].set_xlabel("scaled number of visits")
    return figure
