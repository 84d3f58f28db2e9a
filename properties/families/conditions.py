"""Conditions: the named features that a model can be built to have.

A family is the set of cases built on one condition, alone and paired with each earlier one.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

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

    def pairs_with(self, other: "Condition") -> bool:
        """Whether one model can have both."""
        if self.alone or other.alone:
            return other.name in self.except_with or self.name in other.except_with
        return not set(self.axes.split()) & set(other.axes.split())


GENERAL = Condition("general", "", "small models with nothing special about them", alone=True)
SCALES = (
    Condition("tiny-scale", "scale", "every quantity is 1e-6 to 1e-18 of its usual size", True),
    Condition("huge-scale", "scale", "every quantity is 1e6 to 1e18 times its usual size", True),
)
UNITS = Condition("units", "units", "variables in units up to 2^26 apart", stress=True)
LENGTHS = (
    Condition("shortest", "length", "a horizon of 0 or 1, or the shortest sample"),
    Condition("long", "length", "samples and horizons of 130 to 300"),
    Condition(
        "very-long",
        "length",
        "samples and horizons of 1,100 to 6,000",
        alone=True,
        except_with=("near-unit", "slow-mixing"),
    ),
)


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
    if "long" in has:
        return draw.integer(130, 300, shrinks_to=least)
    if "very-long" in has:
        return draw.integer(*draw.in_turn([(1100, 1500), (5100, 6000)]), shrinks_to=least)
    # A nilpotent matrix forgets within a few steps, and then shows nothing.
    return draw.integer(*((1, 3) if "zero-roots" in has else (least + 2, 12)), shrinks_to=least)


def scale(draw: Draw, has: Has) -> Number:
    """The factor that every quantity with a unit is multiplied by."""
    if "tiny-scale" in has:
        return ratio(1, 10 ** draw.in_turn([6, 18, 9, 15]))
    if "huge-scale" in has:
        return ratio(10 ** draw.in_turn([6, 18, 9, 15]))
    return ratio(1)


def units(draw: Draw, has: Has, n: int) -> Array:
    """One unit per variable. They are powers of 2, so that changing to them rounds nothing."""
    result = ones(n)
    if "graded" in has:
        result[: n // 2] = ratio(1, 2**30)
    if "units" in has:
        factor = 2 ** draw.integer(10, 13, shrinks_to=0)
        choices = (ratio(1, factor), ratio(factor), ratio(1))
        for position, variable in enumerate(draw.permutation(n)):
            result[variable] = choices[position % 3]
    return result
