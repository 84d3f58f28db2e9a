"""The cases of a run. They depend on the seed, the operation and the family, and nothing else."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, count, takewhile

from stochcheck.properties.families.conditions import GENERAL, Condition, Has
from stochcheck.properties.families.draw import Draw
from stochcheck.properties.judging.outcome import Arguments
from stochcheck.properties.operations import neighbours
from stochcheck.properties.operations.operation import Deterministic, Operation, Simulator

REPEATED = Condition("repeated-calls", "", "a call that follows a nearly equal one", alone=True)
REPEATED_SMALL = Condition(
    "repeated-small-calls", "", "two calls in a row that round to the same numbers", True, True
)
THEOREMS = Condition("theorems", "", "the theorems that call this operation, run on it", alone=True)
TRIPLES = Condition("triples", "", "three ordinary conditions at once", alone=True)
STRESS_TRIPLES = Condition(
    "stress-triples", "", "three conditions at once, with stress among them", True, alone=True
)

EFFORT = {"quick": 0.4, "default": 1.0, "deep": 10.0}
_SLOW = {"near-unit", "slow-mixing"}
_BULKY = {"large", "long", "very-large", "very-long"}


@dataclass(frozen=True)
class Case:
    """The arguments of one call, and of a call to make just before it."""

    arguments: Arguments
    earlier: Arguments | None = None


@dataclass(frozen=True)
class Recipe:
    """What one case is built from: its family, any other conditions, and a seed."""

    operation: Operation
    family: str
    partners: tuple[str, ...]  # in the order of their families
    position: int  # among the cases of these conditions
    run_seed: int
    turn: int

    @property
    def partner(self) -> str | None:
        """The other conditions, as reports name them."""
        return " + ".join(self.partners) or None

    @property
    def seed(self) -> str:
        """The seed of its choices."""
        return f"{self.run_seed} {self.operation.name} {self.family} {self.partner} {self.position}"

    @property
    def conditions(self) -> Has:
        """The names of the conditions that its model has."""
        return frozenset([self.family, *self.partners]) - {TRIPLES.name, STRESS_TRIPLES.name}

    def build(self, choices: Sequence[int] | None = None) -> tuple[Case, list[int]]:
        """The case and the choices that it took. Given `choices` replace the seeded ones."""
        seeded, given, taken = Draw.seeded(self.seed).choose, iter(choices or ()), []

        def choose(low: int, high: int) -> int:
            taken.append(seeded(low, high) if choices is None else min(next(given, 0), high))
            return taken[-1]

        arguments = self.operation.draw(Draw(choose, self.turn), self.conditions)
        if self.family not in (REPEATED.name, REPEATED_SMALL.name):
            return Case(arguments), taken
        if self.conditions & _BULKY:
            return Case(arguments, neighbours.changed_inside(self.operation, arguments)), taken
        if self.conditions & _SLOW:
            return Case(arguments, neighbours.twin(self.operation, arguments)), taken
        earlier = neighbours.neighbour(self.operation, arguments, self.position)
        return Case(arguments, earlier), taken


def families(operation: Operation) -> dict[str, Condition]:
    """Every family of an operation, ordinary ones first."""
    extra = [REPEATED, THEOREMS] if isinstance(operation, Deterministic) else [THEOREMS]
    if REPEATED in extra and operation.families.keys() & {"tiny-scale", *_SLOW}:
        extra.append(REPEATED_SMALL)
    extra += [family for family in (TRIPLES, STRESS_TRIPLES) if _triples(operation, family.stress)]
    ordered = sorted([*operation.families.values(), *extra], key=lambda family: family.stress)
    return {family.name: family for family in ordered}


def recipes(operation: Operation, family: str, seed: int, profile: str) -> Iterator[Recipe]:
    """A family's condition alone, and then with each earlier condition that fits with it."""
    condition = families(operation)[family]
    if condition in (TRIPLES, STRESS_TRIPLES):
        yield from _sampled_triples(operation, condition, seed, profile)
        return
    counts: dict[tuple[str, ...], int] = {(): _count_alone(operation, condition)}
    for other in takewhile(lambda other: other is not condition, operation.families.values()):
        if condition.pairs_with(other) and (cases := _count_paired(operation, condition, other)):
            counts[(other.name,)] = cases
    if condition is REPEATED_SMALL:
        wanted = {"tiny-scale": len(operation.parameters), "near-unit": 4, "slow-mixing": 6}
        counts = {(name,): cases for name, cases in wanted.items() if name in operation.families}
    turns = count(seed)
    for partners, cases in counts.items():
        for position in range(max(1, round(cases * EFFORT[profile]))):
            yield Recipe(operation, family, partners, position, seed, next(turns))
    if condition is REPEATED and (bulk := _bulk_that_prints_short(operation)):
        yield Recipe(operation, family, (bulk,), 0, seed, turn=0)


def _bulk_that_prints_short(operation: Operation) -> str | None:
    """The condition whose first turn gives an argument of over 1,000 numbers."""
    if operation.parameters.keys() & {"shocks", "dy", "x", "y", "path", "log_densities", "omega"}:
        return "very-long"
    return "very-large" if "P" in operation.parameters else None


def _triples(operation: Operation, stress: bool) -> list[tuple[str, ...]]:
    return _fitting_triples(tuple(operation.families.values()), stress, operation.thoroughness > 2)


@cache
def _fitting_triples(
    conditions: tuple[Condition, ...], stress: bool, bulky: bool
) -> list[tuple[str, ...]]:
    free = [one for one in conditions if not one.alone]
    return [
        tuple(one.name for one in triple)
        for triple in combinations(free, 3)
        if any(one.stress for one in triple) == stress
        and sum(one.name in _BULKY for one in triple) <= bulky
        and all(one.pairs_with(other) for one, other in combinations(triple, 2))
    ]


def _sampled_triples(
    operation: Operation, family: Condition, seed: int, profile: str
) -> Iterator[Recipe]:
    """There are too many to visit them all, so the seed picks."""
    triples, draw = _triples(operation, family.stress), Draw.seeded(f"{seed} {operation.name}")
    wanted = min(2 * len(triples), (20 if family.stress else 8) * operation.thoroughness)
    left: list[tuple[str, ...]] = []
    for position in range(max(1, round(wanted * EFFORT[profile]))):
        left = left or list(triples)
        partners = left.pop(draw.integer(0, len(left) - 1))
        yield Recipe(operation, family.name, partners, position, seed, seed + position)


def _count_paired(operation: Operation, condition: Condition, other: Condition) -> int:
    names, thoroughness = {condition.name, other.name}, operation.thoroughness
    if condition.minor or other.minor:
        if condition.name in other.except_with or other.name in condition.except_with:
            return 5 if thoroughness > 1 else 2
        return min(thoroughness - 1, 1) if _BULKY & names else thoroughness - 1
    if condition.stress and other.name in ("large", "very-long", "wide"):
        # Methods change with size, and stress shows it: above all, a change of units.
        if condition.name == "units":
            return 2 * thoroughness
        return 2 if condition.name in _SLOW else min(thoroughness, 2)
    if _BULKY & names:
        return 2 if "very-large" in names or thoroughness > 2 else 1
    return max(2, thoroughness) if other.stress else thoroughness


def _count_alone(operation: Operation, condition: Condition) -> int:
    if condition is GENERAL:
        return 30
    if condition is REPEATED:
        return neighbours.count(operation)
    if condition.alone and (condition.name in _BULKY or isinstance(operation, Simulator)):
        return 2 if isinstance(operation, Deterministic) else 5
    return 3 if condition.name in _BULKY else max(6, 4 * operation.thoroughness)
