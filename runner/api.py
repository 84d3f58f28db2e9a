"""Checking a function in the caller's own process."""

from collections.abc import Callable, Iterable
from os import PathLike
from typing import Any

from stochcheck.adapter import Offer, offer_of
from stochcheck.errors import CheckFailed, Inconclusive
from stochcheck.stored import known as known_failures
from stochcheck.trial.bridge import Bridge
from stochcheck.trial.examiner import Examiner
from stochcheck.trial.results import Report, Subject, SubjectResult
from stochcheck.trial.settings import Settings


def run(
    operation: str,
    function: Callable[..., Any],
    *,
    seed: int = 0,
    profile: str = "default",
    skip: str | Iterable[str] = (),
    strict: bool = False,
    known: str | PathLike[str] | None = None,
    precision: str | None = None,
    domain: Callable[..., Any] | None = None,
) -> Report:
    """Judge `function` as an implementation of `operation`, and return the report.

    `skip` names families to leave out, or "stress" for all the stress families. With `strict`,
    an imprecise answer is a finding. `known` is a file of known failures. `precision` and `domain`
    are as in `implements`.
    """
    offer = offer_of(operation, function, precision=precision, domain=domain)
    settings = Settings.checked(seed, profile, skip, strict)
    subject = subject_of(offer)
    examiner = Examiner(subject, Bridge(offer), settings, known_failures.read(known))
    families = [examiner.examine(family) for family in examiner.families]
    return Report([SubjectResult(subject, families, operation)], settings)


def check(operation: str, function: Callable[..., Any], **options: Any) -> Report:
    """As `run`, but raise an `AssertionError` that explains anything short of a pass."""
    __tracebackhide__ = True
    report = run(operation, function, **options)
    if not report.ok:
        raise (CheckFailed if report.status == 1 else Inconclusive)(str(report))
    return report


def subject_of(offer: Offer) -> Subject:
    """How reports name a function that is called in this process."""
    name = getattr(offer.function, "__qualname__", type(offer.function).__name__)
    return Subject(offer.operation, name, offer.precision)
