r"""Autocorrelations of three processes. Those of a moving average stop at its order. Those of an
autoregression fade, in waves if its roots are complex.
"""

import matplotlib.pyplot as plt
from matplotlib.figure import Figure

from stochcheck.oracle import arma


def draw() -> Figure:
    models = {"MA(2)": ([], [1, 0.8, 0.6]), "AR(1)": ([0.8], [1]), "AR(2)": ([1.3, -0.8], [1])}
    figure, panels = plt.subplots(1, 3, figsize=(7, 2.8), sharey=True, layout="constrained")
    for axes, (title, (phi, beta)) in zip(panels, models.items(), strict=True):
        axes.stem(arma.autocorrelation(phi, beta, 15), basefmt="k-", markerfmt=".")
        axes.set(title=title, xlabel="lag")
    panels[0].set_ylabel("autocorrelation")
    return figure
