"""Running the theorems on a user's function, to name the law that it breaks."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from stochcheck.oracle.arithmetic import array
from stochcheck.properties.families.draw import Draw
from stochcheck.properties.framework import catalogue
from stochcheck.properties.framework.implementation import Implementation
from stochcheck.properties.framework.statements import Theorem
from stochcheck.properties.judging.outcome import Arguments, Call, Outcome, Parts, Verdict
from stochcheck.properties.operations.cases import EFFORT, Case
from stochcheck.properties.operations.operation import Operation

_MODELS = 2
_TOLERANCE = {"float64": Fraction(1, 10**6), "float32": Fraction(1, 10**3)}


class Trial(NamedTuple):
    """The worst call that failed, if any did. A claim can hold in spite of one."""

    case: Case | None
    outcome: Outcome
    held: bool


class _Stop(Exception):
    """The answer cannot be computed with."""


def trials(operation: Operation, seed: int, profile: str) -> Iterator[tuple[Theorem, str]]:
    """Each theorem that calls the operation, with the seed of each model to try it on."""
    for theorem in catalogue.theorems().values():
        if theorem.calls(operation.name):
            for position in range(max(1, round(_MODELS * EFFORT[profile]))):
                yield theorem, f"{seed} {theorem.id} {position}"


def try_theorem(
    theorem: Theorem, seed: str, operation: Operation, call: Call, precision: str
) -> Trial:
    """Run a theorem on one model, and judge each of its calls.

    Only a call that is wrong by the operation's own accuracy rule is a finding. So a claim that
    magnifies rounding cannot fail sound code, and every finding can be replayed.
    """
    rulings: list[tuple[Case, Outcome]] = []

    def stand_in(*values: Any) -> Any:
        right = operation.oracle(*values)
        arguments = operation.arguments(dict(zip(operation.parameters, values, strict=True)))
        if not _is_ordinary(arguments):
            return right
        outcome = operation.judge(arguments, call, precision)
        if outcome.verdict is Verdict.UNJUDGED:
            return right
        rulings.append((Case(arguments), outcome))
        if outcome.verdict is Verdict.DECLINED or outcome.ratio == np.inf:
            raise _Stop
        return _like(right, outcome.got or call(arguments), operation.form.is_list)

    impl = Implementation.replacing(operation.name, stand_in)
    try:
        theorem.check(theorem.draw(Draw.seeded(seed)), impl, _TOLERANCE[precision])
    except Exception:  # a wrong number can break the rest of the claim in any way
        held = False
    else:
        held = True
    for case, outcome in sorted(rulings, key=lambda ruling: -ruling[1].ratio):
        if outcome.verdict.fails(strict=False) or outcome.verdict is Verdict.DECLINED:
            return Trial(case, outcome, held)
    return Trial(None, Outcome(Verdict.PASSED if held and rulings else Verdict.UNJUDGED), held)


def _is_ordinary(arguments: Arguments) -> bool:
    """Theorems also visit outliers and huge horizons. There the oracle answers for the user."""
    values = [np.ravel(value) for name, value in arguments.items() if name != "seed"]
    sizes = np.abs(np.concatenate(values))
    sizes = sizes[np.isfinite(sizes) & (sizes > 0)]
    has_sample = np.size(arguments.get("shocks", 0)) > 0
    return has_sample and bool(((sizes > 1e-7) & (sizes <= 100)).all())


def _like(right: Any, parts: Parts, is_list: bool) -> Any:
    """A user's answer in the types that the oracle's has."""
    if isinstance(right, list):
        return [part.astype(int).tolist() for part in parts]
    if is_list:
        return tuple(array(part) for part in parts)
    if isinstance(right, bool | int):
        convert: Callable[[Any], Any] = type(right)
        return convert(parts[0])
    if isinstance(right, np.ndarray) and right.dtype.kind == "i":
        return parts[0].astype(int)
    return array(parts[0])[()]
