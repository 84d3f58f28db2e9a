"""Hunting in one implementation: what is kept of the search, and the findings that come of it."""

import random
import time
from collections import Counter
from dataclasses import replace

import numpy as np

from stochcheck.checking import traits
from stochcheck.checking.examiner import Examiner
from stochcheck.checking.failures import Failure, Origin
from stochcheck.checking.results import FamilyResult, SubjectResult
from stochcheck.hunting import spells
from stochcheck.hunting.search import Inside, Search
from stochcheck.hunting.taming import Tamer
from stochcheck.properties.judging.outcome import Outcome, Verdict
from stochcheck.properties.models.axes import Family
from stochcheck.properties.operations.cases import HUNTED, Case

_KEPT = 60  # of each kind of case; later ones are sampled ever more thinly
_MOST_NUMBERS = 300_000  # in the cases kept of one kind


class Hunter:
    """A search, with a sample of what it meets. Several with other seeds may share one hunt."""

    def __init__(self, examiner: Examiner, inside: Inside, seed: str) -> None:
        self.examiner, self.judge, self.operation = examiner, examiner.judge, examiner.operation
        self._known = examiner.known
        self._search = Search(
            self.judge, inside, seed, examiner.subject.given, examiner.subject.accepts
        )
        self._chance = random.Random(seed).random
        self._met, self._numbers = Counter[object](), Counter[object]()

    def search_alone(self, seconds: float) -> FamilyResult:
        """A whole hunt in this process, but for the time that `conclude` then needs."""
        whole, ends = spells.nothing_yet(), time.monotonic() + seconds
        while True:
            left = ends - spells.time_to_explain(seconds, spells.has_new(whole)) - time.monotonic()
            if left <= 0:
                return whole
            spells.add(whole, self.search(spells.SPELL, left))

    def search(self, seconds: float, left: float) -> FamilyResult:
        """Go on for about `seconds`, of the `left` that the hunt has, or until a call hangs."""
        self._result, start = spells.nothing_yet(), time.monotonic()
        while not spells.has_hung(self._result):
            try:
                self._search.step(self._witness, start + left)
            except spells.TimeIsUp as late:
                self._result.leave(late.call)
                break
            if time.monotonic() >= start + min(seconds, left):
                break
        self._result.seconds = time.monotonic() - start
        return self._result

    def _witness(self, case: Case, outcome: Outcome, labels: tuple[Family, ...]) -> None:
        result, size = self._result, self.operation.size(case.arguments)
        if self.judge.fails(outcome):
            result.note(case, outcome)
            failure = self._failure(case, outcome)
            # An entry that was written by hand lists a family, so it needs to see the labels.
            origin = Origin(HUNTED.name, 0, tuple(one.name for one in labels))
            if entry := self._known.cover_of(replace(failure, origin=origin)):
                result.cover(failure, entry)
            size += sum(map(np.size, outcome.expected or ()))
            result.failures += [failure] * self._keeps((failure.way, entry), size)
        elif outcome.verdict is Verdict.UNJUDGED and outcome.problem and not outcome.cause:
            return  # the oracle refused it, so it is no case
        elif self._keeps(outcome.verdict, size):
            result.note(case, outcome)
        else:
            result.counts[outcome.verdict] += 1

    def _keeps(self, kind: object, size: int) -> bool:
        self._met[kind] += 1
        is_first = self._met[kind] == 1
        # Each takes at most a share of the room that is left, so that small ones always fit.
        fits = size < 100 or size < (_MOST_NUMBERS - self._numbers[kind]) / 2
        if keeps := is_first or (fits and self._chance() * self._met[kind] < _KEPT):
            self._numbers[kind] += size
        return keeps

    def _failure(self, case: Case, outcome: Outcome) -> Failure:
        failure = Failure.of(self.operation, HUNTED.name, case, outcome)
        return replace(failure, stress=traits.extremity(failure.traits) > 0)

    def conclude(self, result: FamilyResult, seconds: float) -> SubjectResult:
        """A finding for each cause, whose example is tamed within about `seconds` for all."""
        try:
            return self._explained(result, seconds)
        except spells.TimeIsUp as late:
            result.leave(late.call)
            return self.examiner.conclude([result], may_call=False)

    def _explained(self, result: FamilyResult, seconds: float) -> SubjectResult:
        ends, tamed = time.monotonic() + seconds, []
        causes = self.examiner.conclude([result], may_call=False).findings
        new = [one for one in causes if one.known is None and not one.outcome.crashed]
        for position, finding in enumerate(new):
            share = (ends - time.monotonic()) / (len(new) - position + 0.5)
            until = time.monotonic() + share
            case = Tamer(self.judge, finding.case, finding.outcome, self._is_new, until).tame()
            if case is not finding.case and self.judge.fails(outcome := self.judge(case)):
                failure = self._failure(case, outcome)
                tamed.append(replace(failure, is_counted=False, is_derived=True))
        return self.examiner.conclude([replace(result, failures=[*tamed, *result.failures])])

    def _is_new(self, case: Case, outcome: Outcome) -> bool:
        return not (self._known.entries and self._known.cover_of(self._failure(case, outcome)))
