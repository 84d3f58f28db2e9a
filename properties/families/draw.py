"""The stream of choices that every model is built from.

A model is a plain function of a `Draw`. Hypothesis can make the choices, or a seeded generator
can, or a recorded list. So a family has one definition, whoever draws from it.
"""

import math
import random
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, TypeVar

import numpy as np

from stochcheck.oracle.arithmetic import Array, Number, ratio

T = TypeVar("T")

# choose(low, high) returns an integer in that range. Smaller choices give simpler models, and
# only a shrinker may go below `low`, as far as 0.
Choose: TypeAlias = Callable[[int, int], int]
Model: TypeAlias = Callable[["Draw"], T]

_ONE_BY_ONE = 160  # arrays with more entries come from one seed, which is faster to draw and shrink


class Draw:
    """Small random things, each simplest when its choices are 0."""

    def __init__(self, choose: Choose, turn: int | None = None) -> None:
        self.choose, self.turn = choose, turn

    @classmethod
    def seeded(cls, seed: int | str) -> "Draw":
        """Choices that depend on `seed` alone, on every platform and Python version."""
        uniform = random.Random(seed).random
        return cls(lambda low, high: low + int(uniform() * (high - low + 1)))

    def integer(self, low: int, high: int, shrinks_to: int | None = None) -> int:
        """From `low` to `high` inclusive. Shrinking may go on down to `shrinks_to`."""
        least = low if shrinks_to is None else shrinks_to
        return least + self.choose(low - least, high - least)

    def choice(self, options: Sequence[T]) -> T:
        """One of `options`, which are listed from the simplest."""
        return options[self.choose(0, len(options) - 1)]

    def in_turn(self, options: Sequence[T]) -> T:
        """As `choice`, but a family's cases take the options in turn, so a run has them all."""
        if self.turn is None:
            return self.choice(options)
        return options[self.choose(self.turn % len(options), self.turn % len(options))]

    def flag(self, one_in: int = 2) -> bool:
        """True once in so many draws."""
        return self.choose(0, one_in - 1) == one_in - 1

    def signed(self, bound: int, nonzero: bool = False) -> int:
        """An integer of size at most `bound`, in the order 0, 1, -1, 2, -2 and so on."""
        return _zigzag(self.integer(1 if nonzero else 0, 2 * bound))

    def tenth(self, bound: int = 10, nonzero: bool = False) -> Number:
        """A multiple of 1/10, at most `bound` tenths in size."""
        return ratio(self.signed(bound, nonzero), 10)

    def tenths(self, *shape: int, bound: int = 10, nonzero: bool = False) -> Array:
        """An array of `tenth`s."""
        return self.multiples(ratio(1, 10), shape, bound, nonzero)

    def multiples(
        self, step: Number, shape: Sequence[int], bound: int, nonzero: bool = False
    ) -> Array:
        """An array of multiples of `step`, at most `bound` steps in size."""
        size = math.prod(shape)
        choose, last = self.for_entries(size).choose, 2 * bound - nonzero
        positions = np.array([choose(0, last) for _ in range(size)], dtype=int) + nonzero
        return _zigzag(positions).astype(object).reshape(shape) * step

    def for_entries(self, count: int) -> "Draw":
        """The draw to take `count` entries from: this one if they are few, else a seeded one."""
        return self if count <= _ONE_BY_ONE else Draw.seeded(self.integer(0, 2**30))

    def permutation(self, n: int) -> list[int]:
        """An ordering of 0, ..., n - 1."""
        left = list(range(n))
        return [left.pop(self.integer(0, len(left) - 1)) for _ in range(n)]

    def subset(self, options: Sequence[T]) -> list[T]:
        """At least one of `options`, in their order."""
        return [option for option in options if self.flag()] or [self.choice(options)]

    def law(self, k: int) -> Array:
        """k positive probabilities with few decimal digits, which sum to exactly 1."""
        total = 10 if k <= 3 else 100 if k <= 30 else 1000
        weights = [self.integer(1, 9) for _ in range(k)]
        parts = [1 + (total - k) * weight // sum(weights) for weight in weights]
        parts[-1] += total - sum(parts)
        return np.array(parts, dtype=object) * ratio(1, total)


def _zigzag(position: Any) -> Any:
    return (position + 1) // 2 * (2 * (position % 2) - 1)


def integers(low: int, high: int) -> Model[int]:
    """An integer from `low` to `high` inclusive, as an argument of a theorem."""
    return lambda draw: draw.integer(low, high)
