"""Finite chains, built class by class so that every structure arises on purpose."""

from dataclasses import dataclass

import numpy as np

from stochcheck.oracle.arithmetic import Array, eye, ratio, zeros
from stochcheck.properties.families.closed_classes import closed_class, law_on
from stochcheck.properties.families.conditions import SCALES, Condition, Has, scale, some_of
from stochcheck.properties.families.draw import Draw, Model

PATTERNS = (
    Condition("zeros", "pattern", "many moves are impossible"),
    Condition("periodic", "pattern mixing", "closed classes with periods from 2 up"),
    Condition("cycles", "pattern", "one long cycle, perhaps with a short cut; no state stays put"),
    Condition("special", "pattern", "equal rows, or a reversible or doubly stochastic matrix"),
    Condition("transient", "transient", "some states are left for ever"),
)
REDUCIBLE = Condition("reducible", "classes", "several closed classes, some of one state")
SIZES = (
    Condition("one-state", "size pattern transient classes mixing", "a single state"),
    Condition("large", "size", "10 to 14 states"),
    Condition(
        "very-large",
        "size",
        "33 to 54 states, or 101 to 110 with few moves",
        alone=True,
        except_with=("zeros", "cycles", "slow-mixing"),
    ),
)
MIXING = (
    Condition("slow-mixing", "mixing", "the chain moves once in 1e3 to 1e10 steps", True),
    Condition("nearly-decomposable", "mixing", "two groups joined by moves of 1e-3 to 1e-10", True),
    Condition("rare-moves", "mixing", "some moves have probability 1e-9 to 1e-200", True),
    Condition("nearly-periodic", "mixing pattern", "only a rare pause breaks the period", True),
    Condition("sticky", "mixing", "one state alone is left once in 1e3 to 1e13 steps", True),
    Condition("nearly-special", "mixing pattern", "within 3e-6 of a special matrix", True),
    Condition("leaky", "mixing transient", "the transient states last 1e4 to 1e8 steps", True),
    Condition("steep", "mixing pattern", "a walk whose moves one way are 1e-2 to 1e-100", True),
)
RARE_START = Condition(
    "rare-start", "start", "the start had probability 1e-9 to 1e-300", stress=True, minor=True
)
UNDERFLOW = Condition("underflow", "mixing", "any two moves together are below 1e-308", True)
FLAT = Condition("flat", "scale", "values that are all equal, or all 0 but one", alone=True)
VALUES = (
    FLAT,
    *SCALES,
    Condition("offset", "scale", "values near 1e6 that differ by about 1", True),
)
_TRANSIENT_STYLES = ["anywhere", "sparse", "ladder", "anywhere", "ring"]


@dataclass(frozen=True)
class Chain:
    """A transition matrix, a law for the start, and a function of the state."""

    P: Array
    q0: Array
    f: Array


def chains(*always: str, one_class: bool = False, states: int = 4) -> Model[Chain]:
    """For theorems: small chains of every structure, with the conditions `always`."""
    conditions = PATTERNS if one_class else (*PATTERNS, REDUCIBLE)

    def model(draw: Draw) -> Chain:
        has = some_of(draw, conditions, *always)
        return chain(draw, has, draw.integer(_fewest_states(has), max(states, _fewest_states(has))))

    return model


def chain(draw: Draw, has: Has, k: int | None = None) -> Chain:
    """A chain with the conditions `has`. Without "reducible" it has one closed class."""
    P = transition(draw, has, k or state_count(draw, has))
    f = draw.tenths(len(P), bound=30) * scale(draw, has) + (10**6 if "offset" in has else 0)
    if "flat" in has:
        f = draw.in_turn([0 * f + f[0], eye(len(P))[0], 0 * f])
    return Chain(P, start(draw, len(P)), f)


def start(draw: Draw, k: int) -> Array:
    """A law on k states, which one time in three leaves some out."""
    return law_on(draw, draw.subset(range(k)) if draw.flag(3) else list(range(k)), k)


def made_rare(draw: Draw, q0: Array, state: int) -> Array:
    """The law q0, changed so that `state` is possible but only just."""
    k, chance = len(q0), ratio(1, 10 ** draw.in_turn([9, 300, 17, 50]))
    others = q0 + eye(k)[state - 1]
    others[state] = 0
    return others / others.sum() * (1 - chance) + eye(k)[state] * chance if k > 1 else q0


def _fewest_states(has: Has) -> int:
    transient = has & {"transient", "leaky"}
    return 2 + bool(transient and has & {"reducible", "periodic", "cycles"})


def state_count(draw: Draw, has: Has) -> int:
    """The number of states."""
    least = _fewest_states(has)
    if "one-state" in has:
        return 1
    if "large" in has:
        # No window that code may average over is a multiple of a large prime period.
        k = draw.choice([11, 13] if has & {"periodic", "cycles"} else range(10, 15))
        return draw.integer(k, k, shrinks_to=least)
    if "very-large" in has:
        most = (101, 110) if has & {"zeros", "cycles"} else (51, 54)
        return draw.integer(*draw.in_turn([(33, 40), most]), shrinks_to=least)
    if has >= {"reducible", "periodic"}:
        k = 9 if "transient" in has else draw.in_turn([6, 9, 7])
        return draw.integer(k, k, shrinks_to=least)
    more = 2 * ("reducible" in has) + ("transient" in has) + 2 * ("leaky" in has)
    return min(9, max(least, draw.choice([2, 3, 3, 4, 4, 5, 6, 7, 8]) + more))  # 10 is large


def transition(draw: Draw, has: Has, k: int) -> Array:
    """A transition matrix on k states, which are then relabelled."""
    transient = 0
    if k >= 4 and (has == {"reducible", "sticky"} or (has == {"reducible"} and draw.flag())):
        has |= {"transient"}  # where it ends up is then a question
    if has & {"transient", "leaky"}:
        most = min(k - _fewest_states(has) + 1, k - 1, k // 2 + 1)
        transient = draw.integer(min(most, 1 + ("reducible" in has)), most)
    sizes = _class_sizes(draw, has, k - transient)
    order = draw.permutation(k)
    if "steep" in has or draw.flag(4):  # in order, as a person would label them
        order.sort(reverse="steep" not in has and draw.flag())
    entries = draw.for_entries(k * k)
    P, first = zeros(k, k), 0
    for size in sizes:
        P[first : first + size, first : first + size] = closed_class(draw, has, size)
        first += size
    styles = ["anywhere"] if has & {"leaky", "sticky"} else _TRANSIENT_STYLES
    style = draw.in_turn(styles) if transient else ""
    for state in range(first, k):
        # Each has a move to an earlier state, and so a way out, however long.
        ahead = {entries.choice([entries.integer(0, state - 1), state - 1])}
        others = {entries.integer(0, k - 1) for _ in range(entries.integer(0, 3))}
        if style == "ring":  # looks closed from every state but one
            ahead, others = {state - 1}, {k - 1} if state == first else set()
        elif style == "anywhere":
            others = set(range(k))
        P[state] = law_on(entries, sorted(ahead | others), k)
        if style == "ladder":  # a slow root, repeated, with one eigenvector
            P[state] = (24 * eye(k)[state] + eye(k)[state - 1]) / 25
    return _slowed(draw, has, P, transient)[np.ix_(order, order)]


def _class_sizes(draw: Draw, has: Has, total: int) -> list[int]:
    if "reducible" not in has:
        return [total]
    if "periodic" in has and total >= 5:
        # The least common multiple of these periods is not the largest, and often not the product.
        fitting = [sizes for sizes in ([2, 3], [3, 4], [2, 3, 4], [4, 6]) if sum(sizes) <= total]
        return [*fitting[-1], *filter(None, [total - sum(fitting[-1])])]
    parts = min(total, draw.choice([2, 3, 2, 3, 2, 5, total]))
    sizes = [1] * parts
    for _ in range(total - parts):
        sizes[draw.integer(0, parts - 1)] += 1
    return sizes


def _slowed(draw: Draw, has: Has, P: Array, transient: int) -> Array:
    """Make some moves rare. What they lose stays put, or goes to the row's likeliest move."""
    k = len(P)
    if "nearly-periodic" in has:
        pause = ratio(1, 10 ** draw.in_turn([3, 13, 5, 9, 17]))
        return (1 - pause) * P + pause * eye(k)
    if "slow-mixing" in has:
        weakened = ~np.eye(k, dtype=bool)
        digits = draw.in_turn([3, 10] if "very-long" in has else [3, 10, 5, 7, 4, 9])
    elif "nearly-decomposable" in has:
        group = np.arange(k) < draw.integer(1, k - 1)
        weakened, digits = group[:, None] != group, draw.in_turn([3, 10, 6, 4, 8])
    elif "sticky" in has:
        last = np.arange(k) == k - 1  # a transient state, if there is one
        weakened, digits = np.outer(last, ~last), draw.in_turn([5, 13, 8, 3])
    elif "leaky" in has:
        recurrent = np.arange(k) < k - transient
        weakened, digits = np.outer(~recurrent, recurrent), draw.in_turn([5, 8, 4, 6])
    elif "steep" in has:
        downward = np.tri(k, k=-1, dtype=bool) & (np.arange(k) < k - transient)[:, None]
        weakened = draw.in_turn([downward, downward.T])
        digits = draw.choice([2, 200 // k, 6])  # the whole law still fits in a float
    elif "underflow" in has:
        weakened, digits = ~np.eye(k, dtype=bool), 200
    elif "rare-moves" in has:
        # Every way into one state, or out of it, so that the structure hangs on the rare moves.
        state = np.arange(k) == draw.integer(0, k - 1)
        weakened = draw.in_turn([np.outer(~state, state), np.outer(state, ~state)])
        digits = draw.in_turn([9, 17, 13, 200, 30])
    else:
        return P
    kept = np.where(weakened, zeros(k, k), P)
    receiver = [row.argmax() if row.any() else state for state, row in enumerate(kept)]
    rare = (P - kept) * ratio(1, 10**digits)
    return kept + rare + eye(k)[receiver] * (1 - (kept + rare).sum(axis=1))[:, None]
