"""Once tracing stops, what is listed as never run is still what a tracer would list."""

import importlib
import sys
from contextlib import suppress
from types import SimpleNamespace

import pytest

from stochcheck.inside import probes
from stochcheck.inside import tracer as tracing
from stochcheck.inside.reach import never_run
from stochcheck.inside.tracer import Tracer

EVERY_STATEMENT = """\
import functools, sys

traced = []

class Box:
    @property
    def size(self):
        "A docstring."
        if self is None:
            return 0
        return 2

@functools.cache
def parse(n):
    try:
        return [1, 2][n] // (n - 1) + {0: 0}[n]
    except IndexError:
        return -1
    except ZeroDivisionError:
        raise ValueError(
            "one")
    except:
        return -2
    finally:
        n = None

def steps(n):
    while n:
        n -= 1
        if n == 3:
            continue
        yield n
    else:
        yield "end"

def solve(n):
    traced.append(sys.gettrace() is not None)
    def twice(x):
        return 2 * x
    if n == 6:
        return Box().size
    elif (n >
          6):
        with open(__file__) as file:
            assert file
    match n:
        case 0:
            pass
        case "never":
            return 1
        case 2 | 3 if n > 2:
            return [twice(x) for x in steps(n)]
        case _:
            n += 0
    return twice(parse(n)), [*steps(n)]
"""
CLOSURE = """\
import sys
traced, made = [], []

def make():
    def inner(n):
        if n:
            return 1
        return 0
    return inner

def solve(n):
    traced.append(sys.gettrace() is not None)
    return (made[0] if made else make())(n)
"""
GENERATOR = """\
import sys
traced = []

def dates():
    yield 0
    yield 1

clock = dates()

def solve(n):
    traced.append(sys.gettrace() is not None)
    return next(clock)
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    def loaded(source):
        sys.modules.pop("probed", None)
        (tmp_path / "probed.py").write_text(source)
        return importlib.import_module("probed")

    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(tracing, "_FIRST_REVIEW", 0)
    monkeypatch.setattr(probes, "sys", SimpleNamespace(modules={}))  # other tests import numba
    yield loaded
    del sys.modules["probed"]


def calls(tracer, inputs):
    results = []
    for n in inputs:
        with suppress(ValueError), tracer:
            results.append(tracer.function(n))
    return results, never_run([tracer.reach()])


@pytest.mark.parametrize("later", [[0], [1], [2], [3], [5], [6], [7], range(8)])
def test_probes_give_the_results_and_the_list_that_tracing_gives(load, later):
    always = calls(Tracer(load(EVERY_STATEMENT).solve, hunting=True), [0, *later])
    module = load(EVERY_STATEMENT)
    own = module.solve.__code__
    assert calls(Tracer(module.solve), [0, *later]) == always and always[1]
    assert module.traced == [True] + [False] * len(later) and module.solve.__code__ is own


def test_a_closure_that_is_made_between_calls_is_still_seen(load):
    module = load(CLOSURE)
    assert calls(tracer := Tracer(module.solve), [0])[1]
    module.made.append(module.make())
    assert calls(tracer, [1]) == ([1], [])


def test_a_generator_that_is_under_way_is_still_seen(load):
    assert calls(Tracer(load(GENERATOR).solve), [0, 0]) == ([0, 1], [])


def test_code_whose_file_has_changed_is_not_replaced(load, tmp_path):
    module = load(EVERY_STATEMENT)
    (tmp_path / "probed.py").write_text(EVERY_STATEMENT.replace("return 2\n", "return 3\n"))
    assert calls(Tracer(module.solve), [0, 6])[0][1] == 2 and all(module.traced)


def test_nothing_is_listed_of_a_file_that_one_worker_did_not_watch(load, tmp_path):
    (tmp_path / "probed_late.py").write_text(
        "\ndef half(n):\n    if n > 1:\n        return 1\n    return 0\n"
    )
    module = load("def solve(n):\n    return n and __import__('probed_late').half(n)\n")
    early, late = Tracer(module.solve), Tracer(module.solve)
    calls(early, [0, 2])
    assert calls(late, [1])[1] and not never_run([early.reach(), late.reach()])
    del sys.modules["probed_late"]


@pytest.mark.thorough
def test_what_numba_compiles_is_neither_listed_nor_probed(load):
    pytest.importorskip("numba")
    source = (
        "import numba\n@numba.njit\ndef one(n):\n    return 1\n\ndef solve(n):\n    return one(n)\n"
    )
    assert calls(Tracer(load(source).solve), [0, 0.5]) == ([1, 1], [])
