"""Putting one implementation through one family at a time."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import combinations, islice

from stochcheck.adapter import operation_named
from stochcheck.errors import printable
from stochcheck.properties.framework.statements import Theorem
from stochcheck.properties.judging.outcome import (
    Call,
    Crashed,
    Declined,
    Failed,
    Outcome,
    Verdict,
    Wrong,
)
from stochcheck.properties.operations import cases
from stochcheck.properties.operations.cases import Case, Recipe
from stochcheck.stored.known import Entry
from stochcheck.trial import hints, laws
from stochcheck.trial.results import FamilyResult, Finding, Subject
from stochcheck.trial.settings import Settings
from stochcheck.trial.shrink import Shrinker, size

_POINTS = 12  # kept per family for the plot
_PROBES = 8  # ordinary cases that a convention must explain
_SMALLEST = ("one-state", "scalar")
_MENDED = (Verdict.PASSED, Verdict.DECLINED)
_UNREPEATABLE = "the same input did not fail again, so the result depends on earlier calls"


class Examiner:
    """Judges the cases of an operation on one implementation."""

    def __init__(
        self, subject: Subject, call: Call, settings: Settings, known: Sequence[Entry] = ()
    ) -> None:
        self.operation = operation_named(subject.operation)
        self.precision, self.call, self.settings = subject.precision, call, settings
        self.known = [entry for entry in known if entry.operation == subject.operation]
        self.families = cases.families(self.operation)
        self.skipped = settings.skipped(self.operation)
        self._failing: dict[tuple[str, ...], Finding | None] = {}
        self._stored: dict[int, Outcome] = {}

    def judge(self, case: Case) -> Outcome:
        """The ruling on one case."""
        if case.earlier is not None:
            try:
                with suppress(Declined, Wrong):
                    self.call(case.earlier)
            except Crashed as crash:
                return Outcome(Verdict.ERROR, printable(str(crash)), cause=type(crash))
            except Failed:
                pass
        outcome = self.operation.judge(case.arguments, self.call, self.precision)
        return replace(outcome, problem=printable(outcome.problem)) if outcome.cause else outcome

    def not_run(self, family: str) -> FamilyResult:
        """The result of a family whose cases are all skipped."""
        result = FamilyResult(family, self.families[family].stress)
        listed = self._theorem_trials() if family == cases.THEOREMS.name else self._recipes(family)
        result.counts[Verdict.SKIPPED] = len(listed)
        return result

    def examine(self, family: str) -> FamilyResult:
        """Run every case of a family, and shrink what fails."""
        if family in self.skipped:
            return self.not_run(family)
        result = FamilyResult(family, self.families[family].stress)
        if family == cases.THEOREMS.name:
            self._run_theorems(result)
        else:
            self._run_cases(result)
        for finding in result.findings:
            finding.hints = self._hints_for(finding)
        for finding in (*result.findings, *result.blamed):
            finding.known = self._reason_known(finding)
        result.fixed = [
            entry
            for entry in self.known
            if entry.family == family and self._on_stored(entry).verdict in _MENDED
        ]
        return result

    def _recipes(self, family: str) -> list[Recipe]:
        return list(
            cases.recipes(self.operation, family, self.settings.seed, self.settings.profile)
        )

    def _theorem_trials(self) -> list[tuple[Theorem, str]]:
        return list(laws.trials(self.operation, self.settings.seed, self.settings.profile))

    def _fails(self, outcome: Outcome) -> bool:
        return outcome.verdict.fails(self.settings.strict)

    def _run_cases(self, result: FamilyResult) -> None:
        left_out, crashed = set(self.skipped), False
        failures: dict[str, list[tuple[Recipe, int, Outcome]]] = {}
        for recipe in self._recipes(result.name):
            if crashed or left_out.intersection(recipe.partners):
                result.counts[Verdict.SKIPPED] += 1
                continue
            case = recipe.build()[0]
            outcome = self.judge(case)
            is_new = self._fails(outcome) and outcome.kind not in failures
            if is_new and (blamed := self._simpler_cause(recipe)):
                result.blamed.append(blamed)
                result.counts[Verdict.SKIPPED] += 1
                if not blamed.partner:
                    left_out.add(blamed.family)
                continue
            result.counts[outcome.verdict] += 1
            _sample(result.points, outcome)
            if self._fails(outcome):
                light = replace(outcome, got=None, expected=None)
                failures.setdefault(outcome.kind, []).append((recipe, size(case), light))
                crashed = outcome.crashed
        if len(failures) > 1:
            failures.pop(Verdict.IMPRECISE, None)
        result.findings = [self._finding(alike) for alike in failures.values()]

    def _finding(self, failures: list[tuple[Recipe, int, Outcome]]) -> Finding:
        worst_recipe, _, worst = max(failures, key=lambda failure: failure[2].ratio)
        plain = min(worst.ratio, 1000)
        recipe, _, outcome = min(
            failures, key=lambda f: (f[2].ratio < plain, f[0].partner is not None, f[1])
        )
        case = recipe.build()[0]
        if not outcome.crashed:
            again = self.judge(case)
            if again.verdict is outcome.verdict:
                case, outcome = Shrinker(recipe, again, self.judge).shrink()
            else:
                outcome = replace(outcome, problem=f"{outcome.problem}\n{_UNREPEATABLE}")
        name, law = self.operation.name, self.operation.law
        worst_case = worst_recipe.build()[0]
        if outcome.ratio > worst.ratio:
            worst_case, worst = case, outcome
        return Finding(name, recipe.family, recipe.partner, law, case, outcome, worst_case, worst)

    def _simpler_cause(self, recipe: Recipe) -> Finding | None:
        """One or two of a case's other conditions may fail without the rest, and take the blame."""
        fewer = (some for count in (1, 2) for some in combinations(recipe.partners, count))
        return next(filter(None, map(self._failure_with, fewer)), None)

    def _failure_with(self, conditions: tuple[str, ...]) -> Finding | None:
        if conditions not in self._failing:
            self._failing[conditions], family = None, conditions[-1]
            for recipe in (one for one in self._recipes(family) if one.partners == conditions[:-1]):
                case = recipe.build()[0]
                if self._fails(outcome := self.judge(case)):
                    name, law = self.operation.name, self.operation.law
                    found = Finding(name, family, recipe.partner, law, case, outcome, case, outcome)
                    self._failing[conditions] = found
                    break
        return self._failing[conditions]

    def _run_theorems(self, result: FamilyResult) -> None:
        for theorem, seed in self._theorem_trials():
            if any(finding.outcome.crashed for finding in result.findings):
                result.counts[Verdict.SKIPPED] += 1
                continue
            case, outcome, held = laws.try_theorem(
                theorem, seed, self.operation, self.call, self.precision
            )
            result.counts[outcome.verdict] += 1
            if case is None or not self._fails(outcome):
                continue
            outcome = replace(outcome, problem=printable(outcome.problem))
            if not held and result.findings and not result.findings[0].theorems:
                result.findings.clear()  # a broken theorem says more than a wrong call alone
            if not result.findings or outcome.crashed:
                name = self.operation.name
                law = self.operation.law if held else f"{theorem.id}: {theorem.plain_statement}"
                found = Finding(name, result.name, None, law, case, outcome, case, outcome)
                result.findings.append(found)
            if not held and theorem.id not in result.findings[-1].theorems:
                result.findings[-1].theorems.append(theorem.id)

    def _hints_for(self, finding: Finding) -> list[str]:
        if finding.outcome.crashed:
            return []
        if self._conventions:
            return [f"it fits another convention: {hint}" for hint in self._conventions]
        if finding.family in _SMALLEST and finding.outcome.verdict is Verdict.ERROR:
            return ["if it is not meant for a single state or variable, say so with `domain=`"]
        got, expected = finding.outcome.got, finding.outcome.expected
        if "log_likelihood" in finding.operation and got and expected and got[0].size > 1:
            return ["an array may be a `score`, the gradient, or the terms of the sum by date"]
        return []

    @cached_property
    def _conventions(self) -> list[str]:
        general = cases.recipes(self.operation, "general", self.settings.seed, "default")
        probes = [recipe.build()[0] for recipe in islice(general, _PROBES)]
        for probe in probes:
            outcome = self.judge(probe)
            if outcome.crashed:
                break
            if outcome.verdict.fails(strict=False):
                arguments = [probe.arguments for probe in probes]
                return hints.fitting(self.operation, self.call, self.precision, arguments)
        return []

    def _on_stored(self, entry: Entry) -> Outcome:
        if entry.number not in self._stored:
            self._stored[entry.number] = self.judge(entry.case)
        return self._stored[entry.number]

    def _reason_known(self, finding: Finding) -> str | None:
        """An entry covers a finding while its own input still fails, and in the same way."""
        kind = finding.outcome.kind
        for entry in self.known:
            is_about_it = entry.family == finding.family and entry.kind in (kind, None)
            if is_about_it and self._on_stored(entry).kind == kind:
                return entry.reason
        return None


def _sample(points: list[tuple[float, float]], outcome: Outcome) -> None:
    """Keep the first few sized errors, and after them the worst."""
    if outcome.allowance > 1e-290:
        point = (outcome.error, outcome.allowance)
        if len(points) < _POINTS:
            points.append(point)
        elif outcome.ratio > points[-1][0] / points[-1][1]:
            points[-1] = point
