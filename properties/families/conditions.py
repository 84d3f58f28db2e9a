"""Conditions: the named features that a model can be built to have.

A family is the set of cases built on one condition, alone and paired with each earlier one.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from stochcheck.oracle.arithmetic import Array, Number, ones, ratio
from stochcheck.properties.families.draw import Draw

Has: TypeAlias = frozenset[str]
Builder: TypeAlias = Callable[[Draw, Has], dict[str, Any]]  # of arguments, by name


@dataclass(frozen=True)
class Condition:
    """Ordinary conditions expose wrong formulas; stress ones, right formulas that break."""

    name: str
    axes: str  # what it decides, as words; two conditions that share one cannot be paired
    description: str
    stress: bool = False
    alone: bool = False  # too costly to pair, but for the few named in `except_with`
    except_with: tuple[str, ...] = ()
    minor: bool = False  # its pairs get a case less, which on a costly operation is none

    def pairs_with(self, other: "Condition") -> bool:
        """Whether one model can have both."""
        if self.alone or other.alone:
            return other.name in self.except_with or self.name in other.except_with
        return not set(self.axes.split()) & set(other.axes.split())


GENERAL = Condition("general", "", "small models with nothing special about them", alone=True)
SCALES = (
    Condition("tiny-scale", "scale", "every quantity is 1e-6 to 1e-40 of its usual size", True),
    Condition(
        "huge-scale",
        "scale",
        "every quantity is 1e6 to 1e40 times its usual size",
        True,
        minor=True,
    ),
)
UNITS = Condition("units", "units", "variables in units up to 2^26 apart", stress=True)
LENGTHS = (
    Condition("shortest", "length", "a horizon of 0 or 1, or the shortest sample"),
    Condition("long", "length", "samples and horizons of 130 to 300"),
    Condition(
        "very-long",
        "length",
        "samples and horizons of 1,001 to 6,000, or more if that is cheap",
        alone=True,
        except_with=("near-unit", "slow-mixing"),
    ),
)


TIES = Condition("ties", "data", "data that are 0, repeated, constant or sorted", minor=True)


def some_of(draw: Draw, conditions: Sequence[Condition], *always: str) -> Has:
    """The names in `always`, and of up to two more conditions that fit with them."""
    chosen = [condition for condition in conditions if condition.name in always]
    for _ in range(2):
        fitting = [new for new in conditions if all(new.pairs_with(old) for old in chosen)]
        chosen += draw.choice([[], *([condition] for condition in fitting)])
    return frozenset(always) | {condition.name for condition in chosen}


def length(draw: Draw, has: Has, least: int = 0) -> int:
    """A horizon or a sample size."""
    if "shortest" in has:
        return least + draw.in_turn([0, 1])
    # Code that works in blocks goes wrong at a multiple of the block, or next to one.
    if "long" in has:
        spans = [(130, 300), (256, 256), (130, 200), (257, 257), (200, 200), (255, 255), (130, 200)]
        return draw.integer(*draw.in_turn(spans), shrinks_to=least)
    if "very-long" in has:
        dates = draw.choice(draw.in_turn([(1025, 1500, 1001, 1279), (5120, 6000, 5121)]))
        return draw.integer(dates, dates, shrinks_to=least)
    # A nilpotent matrix forgets within a few steps, and then shows nothing.
    return draw.integer(*((1, 3) if "zero-roots" in has else (least + 2, 12)), shrinks_to=least)


def tied(draw: Draw, has: Has, values: Array) -> Array:
    """A sample with time as its first axis, given the ties that `has` asks for."""
    if "ties" not in has:
        return values
    dates, at = np.arange(len(values)), draw.integer(0, len(values) - 1)
    zeroed, repeated, first_only = values.copy(), values.copy(), values.copy()
    zeroed[at : at + 2] *= 0
    repeated[at] = values[at - 1]
    first_only[1:] *= 0
    constant, by_size = values[0 * dates], np.sort(values, axis=0)
    return draw.in_turn([zeroed, repeated, first_only, constant, by_size, 0 * values])


def scale(draw: Draw, has: Has) -> Number:
    """The factor that every quantity with a unit is multiplied by."""
    if not has & {"tiny-scale", "huge-scale"}:
        return ratio(1)
    factor = ratio(10 ** draw.in_turn([6, 18, 9, 40, 12, 18]))
    return 1 / factor if "tiny-scale" in has else factor


def units(draw: Draw, has: Has, n: int) -> Array:
    """One unit per variable. They are powers of 2, so that changing to them rounds nothing."""
    result = ones(n)
    if has & {"graded", "faint"}:
        exponent = -30 if "faint" in has else draw.in_turn([-30, -44, 30])
        result[: n // 2] = ratio(2) ** exponent
    if "units" in has:
        factor = 2 ** draw.integer(10, 13, shrinks_to=0)
        choices = (ratio(1, factor), ratio(factor), ratio(1))
        for position, variable in enumerate(draw.permutation(n)):
            result[variable] = choices[position % 3]
    return result
