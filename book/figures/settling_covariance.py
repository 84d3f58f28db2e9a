r"""A stable VAR started from one point. Each ellipse lies one standard deviation from the mean at
a date. They spiral in and grow towards the dashed one, which solves the Lyapunov equation.
"""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure

from stochcheck.oracle import var


def draw() -> Figure:
    A, B = np.array([[0.75, -0.4], [0.4, 0.75]]), np.array([[0.5, 0.0], [0.2, 0.2]])
    angles = np.linspace(0, 2 * np.pi, 100)
    circle = np.array([np.cos(angles), np.sin(angles)])
    figure, axes = plt.subplots(figsize=(7, 4), layout="constrained")
    for t in range(1, 13):
        mean, cov = var.moments(A, B, [4, -4], np.zeros((2, 2)), t)
        axes.plot(*(mean[:, None] + np.linalg.cholesky(cov) @ circle), color="C0", alpha=0.6)
        axes.text(mean[0], mean[1], str(t), ha="center", va="center")
    axes.plot(*(np.linalg.cholesky(var.lyapunov(A, B @ B.T)) @ circle), "k--")
    axes.set(xlabel="$X_1$", ylabel="$X_2$", aspect="equal")
    return figure
