"""The figures of each chapter. To write one: `python -m book.drawing regime_filter FILE.png`."""

import importlib
import inspect
import io
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

import click
import matplotlib.pyplot as plt
from PIL import Image

FIGURES = {
    "ergodic": "time_averages",
    "var": "settling_covariance",
    "arma": "autocorrelations",
    "additive": "decomposition",
    "income": "income_responses",
    "cointegration": "cointegrated_pair",
    "clt": "nearing_normal",
    "mean": "coverage",
    "likelihood": "ratio_collapse",
    "nuisance": "information_lost",
    "regime": "regime_filter",
}


@dataclass(frozen=True)
class Drawing:
    """A module of `book.figures`."""

    name: str

    @property
    def _module(self) -> ModuleType:
        return importlib.import_module(f"book.figures.{self.name}")

    @property
    def caption(self) -> str:
        """What the figure shows."""
        return " ".join((self._module.__doc__ or "").split())

    @property
    def code(self) -> str:
        """The source after the caption."""
        return inspect.getsource(self._module).split('"""', 2)[2].strip()

    def save(self, file: Path) -> None:
        """Write it as a PNG, whose palette makes it small."""
        plt.switch_backend("agg")
        drawn = io.BytesIO()
        with plt.rc_context({"axes.spines.top": False, "axes.spines.right": False}):
            figure = self._module.draw()
            figure.savefig(drawn, format="png", dpi=150)
        plt.close(figure)
        Image.open(drawn).convert("RGB").quantize().save(file, "png", optimize=True)


@click.command()
@click.argument("name", type=click.Choice(list(FIGURES.values())))
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def main(name: str, file: Path) -> None:
    """Write one of the book's figures to FILE."""
    Drawing(name).save(file)


if __name__ == "__main__":
    main()
