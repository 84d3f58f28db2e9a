"""The way in which a call fails, apart from its input and its numbers."""

import math
import re
from pathlib import Path
from traceback import walk_tb
from typing import NamedTuple

from stochcheck.properties.judging.outcome import Failed, Outcome, TimedOut, Verdict

_WORDS = 20  # of a message, which may go on to print an array
_TOOLS = ("numpy", "scipy", "stochcheck")


class Way(NamedTuple):
    """`name` outlasts edits of the code. `place` tells apart two exceptions of one type."""

    name: str
    place: str = ""


WRONG = Way("a wrong value")
NOT_FINITE = Way("NaN or infinity")
IMPRECISE = Way("an imprecise value")
CRASH = Way("a crash")
HANG = Way("no answer in time")


def way_of(outcome: Outcome) -> Way:
    """How a failing call failed."""
    if outcome.crashed:
        return HANG if outcome.cause is TimedOut else CRASH
    if outcome.cause is Failed:
        raised = re.match(r"it raised ([\w.]+)(?=:|$)", outcome.problem, re.MULTILINE)
        place = re.search(r"\| (at .+, line \d+, in .+)\Z", outcome.problem)
        name = f"it raises {raised[1].rpartition('.')[2] if raised else 'an error'}"
        return Way(name, place[1] if place else _wording(outcome.problem))
    if outcome.cause:
        return Way(_wording(outcome.problem))
    if outcome.verdict is Verdict.IMPRECISE:
        return IMPRECISE
    return WRONG if math.isfinite(outcome.error) else NOT_FINITE


def place_of(error: BaseException) -> str:
    """Where an exception was raised, as `way_of` reads it from the last line of a message.

    Unrelated faults meet in one line of numpy, so the line that called it counts too.
    """
    frames = list(walk_tb(error.__traceback__))
    own = [
        one for one in frames if one[0].f_globals.get("__name__", "").split(".")[0] not in _TOOLS
    ]
    places = (
        f"{Path(frame.f_code.co_filename).name}, line {line}, in {frame.f_code.co_name}"
        for frame, line in dict.fromkeys([*own[-1:], frames[-1]])
    )
    return f"at {', through '.join(places)}"


def _wording(problem: str) -> str:
    """A message without the numbers, shapes and indices that vary with the input."""
    line = re.sub(r"\[[-\d, ]*\]", "", problem.partition("\n")[0])
    varying = r"(?<![\w+])(?:[-+(\[]*(?:\w*\d[\w.+-]*|\bnan\b|\binf\b|\(\))[,)\] ]*)+"
    return " ".join(re.sub(varying, "... ", line).split()[:_WORDS])
