"""What can happen when an implementation is called, and how that is ruled."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeAlias

from stochcheck.oracle.arithmetic import Array

Arguments: TypeAlias = dict[str, Any]  # by name, in the order of the signature
Parts: TypeAlias = list[Array]  # a result: one array, or one for each member of a tuple
Call: TypeAlias = Callable[..., Parts]  # takes `Arguments`, and `forms=` if some are not plain


class Verdict(StrEnum):
    """The ruling on one case."""

    PASSED = "passed"
    IMPRECISE = "imprecise"
    WRONG = "wrong"
    ERROR = "error"
    UNJUDGED = "unjudged"  # rounding alone could spoil the answer
    DECLINED = "declined"
    SKIPPED = "skipped"

    def fails(self, strict: bool) -> bool:
        """Whether a case with this verdict is a finding."""
        return self in (Verdict.WRONG, Verdict.ERROR) or (strict and self is Verdict.IMPRECISE)


JUDGED = (Verdict.PASSED, Verdict.IMPRECISE, Verdict.WRONG, Verdict.ERROR)


class Declined(Exception):
    """The input is outside the implementation's domain."""


class Wrong(Exception):
    """The answer cannot be right, whatever its numbers: a wrong shape, or a changed argument."""


class Garbage(Wrong):
    """The answer is of a kind that a singular problem can explain, such as a complex one."""


class Failed(Exception):
    """The implementation raised an exception."""


class Crashed(Failed):
    """The implementation's process had to be restarted."""


class TimedOut(Crashed):
    """The implementation gave no answer in time."""


@dataclass(frozen=True)
class Outcome:
    """A verdict with its evidence. `error` and `allowance` are those of the worst entry."""

    verdict: Verdict
    problem: str = ""
    got: Parts | None = None
    expected: Parts | None = None
    error: float = math.nan
    allowance: float = math.nan
    cause: type[Exception] | None = None

    @property
    def ratio(self) -> float:
        """Error over allowance. Infinite for a failure that has no size."""
        if math.isnan(self.error):
            return math.inf if self.verdict.fails(strict=False) else 0.0
        return self.error / self.allowance

    @property
    def kind(self) -> str:
        """The verdict, with a crash or a time-out told apart from an exception."""
        return "crash" if self.crashed else self.verdict.value

    @property
    def crashed(self) -> bool:
        """Whether repeating the call would cost a restart or a time-out."""
        return self.cause is not None and issubclass(self.cause, Crashed)
