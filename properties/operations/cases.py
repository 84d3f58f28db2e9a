"""The cases of a run. They depend on the seed, the operation and the family, and nothing else."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from stochcheck.oracle.arithmetic import Array
from stochcheck.properties.families.conditions import GENERAL, Condition, Has
from stochcheck.properties.families.draw import Draw
from stochcheck.properties.judging.outcome import Arguments
from stochcheck.properties.operations.operation import Deterministic, Operation, Simulator

REPEATED = Condition("repeated-calls", "", "a call that follows a nearly equal one", alone=True)
REPEATED_SMALL = Condition(
    "repeated-small-calls", "", "two calls in a row whose tiny numbers both round to 0", True, True
)
THEOREMS = Condition("theorems", "", "the theorems that call this operation, run on it", alone=True)

EFFORT = {"quick": 0.4, "default": 1.0, "deep": 10.0}
_BULKY = {"large", "long", "very-large", "very-long"}


@dataclass(frozen=True)
class Case:
    """The arguments of one call, and of a call to make just before it."""

    arguments: Arguments
    earlier: Arguments | None = None


@dataclass(frozen=True)
class Recipe:
    """What one case is built from: its family, a second condition if any, and a seed."""

    operation: Operation
    family: str
    partner: str | None
    position: int  # among the cases of this pair
    run_seed: int
    turn: int

    @property
    def seed(self) -> str:
        """The seed of its choices."""
        return f"{self.run_seed} {self.operation.name} {self.family} {self.partner} {self.position}"

    @property
    def conditions(self) -> Has:
        """The names of its one or two conditions."""
        return frozenset(name for name in (self.family, self.partner) if name)

    def build(self, choices: Sequence[int] | None = None) -> tuple[Case, list[int]]:
        """The case and the choices that it took. Given `choices` replace the seeded ones."""
        seeded, given, taken = Draw.seeded(self.seed).choose, iter(choices or ()), []

        def choose(low: int, high: int) -> int:
            taken.append(seeded(low, high) if choices is None else min(next(given, 0), high))
            return taken[-1]

        arguments = self.operation.draw(Draw(choose, self.turn), self.conditions)
        if self.family not in (REPEATED.name, REPEATED_SMALL.name):
            return Case(arguments), taken
        return Case(arguments, _neighbour(self.operation, arguments, self.position)), taken


def families(operation: Operation) -> dict[str, Condition]:
    """Every family of an operation, ordinary ones first."""
    extra = [REPEATED, THEOREMS] if isinstance(operation, Deterministic) else [THEOREMS]
    if REPEATED in extra and "tiny-scale" in operation.families:
        extra.append(REPEATED_SMALL)
    ordered = sorted([*operation.families.values(), *extra], key=lambda family: family.stress)
    return {family.name: family for family in ordered}


def recipes(operation: Operation, family: str, seed: int, profile: str) -> Iterator[Recipe]:
    """A family's condition alone, and then with each earlier condition that fits with it."""
    condition = families(operation)[family]
    counts: dict[str | None, int] = {None: _count_alone(operation, condition)}
    for other in operation.families.values():
        if other is condition:
            break
        if condition.pairs_with(other):
            counts[other.name] = _count_paired(operation, condition, other)
    if condition is REPEATED_SMALL:
        counts = {"tiny-scale": len(operation.parameters)}
    turns = count(seed)
    for partner, cases in counts.items():
        for position in range(max(1, round(cases * EFFORT[profile]))):
            yield Recipe(operation, family, partner, position, seed, next(turns))


def _count_paired(operation: Operation, condition: Condition, other: Condition) -> int:
    if condition.stress and other.name in ("large", "very-long", "wide"):
        # Methods change with size, and stress shows it: above all, a change of units.
        return 4 if condition.name == "units" and not operation.costly else 2
    if _BULKY & {condition.name, other.name}:
        return 1
    return 1 if operation.costly and not other.stress else 2


def _count_alone(operation: Operation, condition: Condition) -> int:
    if condition is GENERAL:
        return 30
    if condition is REPEATED:
        return max(9, 3 * len(operation.parameters))
    if condition.alone and (condition.name in _BULKY or isinstance(operation, Simulator)):
        return 2 if isinstance(operation, Deterministic) else 5
    return 3 if condition.name in _BULKY else 6


def _neighbour(operation: Operation, arguments: Arguments, position: int) -> Arguments:
    """Valid arguments that differ in one place, by a little or a lot: what a cache may confuse."""
    names = list(arguments)
    name = names[position % len(names)]
    step = (2.0**-3, 2.0**-21, 2.0**-22)[position // len(names) % 3]
    for value in _nearby(arguments[name], step, whole=operation.parameters[name] is None):
        candidate = operation.arguments(arguments | {name: value})
        try:
            operation.oracle(*candidate.values())
        except ValueError:
            continue
        return candidate
    return arguments


def _nearby(value: Array, step: float, whole: bool) -> list[Array]:
    if whole:
        return [value[::-1]] if np.ndim(value) else [value + 1, value - 1]
    rolled = np.roll(value, 1, axis=-1) if np.ndim(value) else value
    uneven = np.linspace(1, 0.25, np.size(value)).reshape(np.shape(value))
    return [
        value * (1 - step * uneven),
        value * (1 - step),
        value * (1 - step) + rolled * step,
        value + step,
    ]
