"""Watching only the statements that have not run yet, so that the others go at full speed.

Under any trace function, Python runs a loop up to five times as slowly. A probe is one call, which
stands before such a statement in a copy of its function's code.
"""

import ast
import gc
import sys
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FunctionType, GeneratorType
from typing import Any

from stochcheck.inside.code import nested, real_path
from stochcheck.inside.reach import Arc, Place, Reach, first_line

_RECORDER = "<the recorder of a probe>"  # a constant, whose place a set's `add` takes


class Unfit(Exception):
    """Probes could miss a line of this code, or change what it does."""


class Probes:
    """The probes of some files. They add to `ran`, and are in place only from `put` to `lift`."""

    def __init__(self) -> None:
        self.ran: set[Arc] = set()
        self.watched: frozenset[Place] = frozenset()  # every function of those files
        self._copies: list[tuple[FunctionType, CodeType, CodeType]] = []

    def prepare(self, reach: Reach) -> None:
        """Make a probe for each statement that has not run, in the files of what was reached."""
        seen = {(file, line) for file, *lines in reach.arcs for line in lines}
        functions: dict[str, list[FunctionType]] = {file: [] for file, _ in reach.functions()}
        for one in gc.get_objects():
            if type(one) is FunctionType:
                functions.get(real_path(one.__code__.co_filename), []).append(one)
            elif type(one) is GeneratorType and one.gi_frame:  # it would go on in its own code
                _require(real_path(one.gi_code.co_filename) not in functions)
        copies, watched = [], set[Place]()
        for file, found in functions.items():
            probed = _probed(file, seen)
            _require(all(one.__code__ in probed for one in found))  # or other source is running
            fit = {own: copy for own, copy in probed.items() if not _probes_a_closure(own, probed)}
            watched |= {(file, own.co_firstlineno) for own in fit if own.co_name != "<module>"}
            copies += [
                (one, own, _recording(fit[own], own.co_filename, self.ran))
                for one in found
                if fit.get(own := one.__code__, own) != own
            ]
        _require(reach.functions() <= watched)
        self._copies, self.watched = copies, frozenset(watched)

    def put(self) -> None:
        """Give each function its copy."""
        for function, _, copy in self._copies:
            function.__code__ = copy

    def lift(self) -> None:
        """Give each function its own code back."""
        for function, own, _ in self._copies:
            function.__code__ = own


def _probed(file: str, seen: set[Place]) -> dict[CodeType, CodeType]:
    """Each piece of code in a file, and the same with probes."""
    try:
        source = Path(file).read_bytes()
        _require(b"numba" not in source and "numba" not in sys.modules)  # it compiles bytecode
        tree = ast.parse(source)
        plain = compile(tree, file, "exec", dont_inherit=True)
        for function in [one for one in ast.walk(tree) if isinstance(one, ast.FunctionDef)]:
            _Inserter(file, first_line(function), seen).into(function)
        probed = compile(ast.fix_missing_locations(tree), file, "exec", dont_inherit=True)
        return dict(zip(nested(plain), nested(probed), strict=True))
    except (OSError, SyntaxError, ValueError, RecursionError) as error:
        raise Unfit from error


def _probes_a_closure(code: CodeType, probed: dict[CodeType, CodeType]) -> bool:
    """A closure that is made between two calls would have no probes."""
    return any("<locals>" in one.co_qualname and probed[one] != one for one in nested(code))


def _require(holds: bool) -> None:
    if not holds:
        raise Unfit


def _recording(code: CodeType, file: str, ran: set[Arc]) -> CodeType:
    """The code under the name that its file was imported by, with probes that add to `ran`."""

    def constant(one: Any) -> Any:
        if isinstance(one, CodeType):
            return _recording(one, file, ran)
        return ran.add if type(one) is str and one == _RECORDER else one

    return code.replace(co_filename=file, co_consts=tuple(map(constant, code.co_consts)))


def _may_be_a_docstring(statement: ast.stmt) -> bool:
    """Those must stay first, and coverage.py does not count them."""
    return isinstance(statement, ast.Expr) and isinstance(getattr(statement.value, "value", 0), str)


class _Inserter:
    """Puts probes into one function, but not into those that it defines."""

    def __init__(self, file: str, first: int, seen: set[Place]) -> None:
        self.file, self.first, self.seen = file, first, seen

    def into(self, node: ast.AST) -> None:
        """Probe each block of statements that is part of `node`."""
        for field in ("body", "orelse", "finalbody"):
            if block := getattr(node, field, None):
                setattr(node, field, list(self._block(block)))
        for handler in getattr(node, "handlers", ()):
            self.into(handler)
            if probes := self._probes([handler.lineno], handler):
                kind = handler.type or ast.Name("BaseException", ast.Load())
                handler.type = ast.copy_location(ast.BoolOp(ast.Or(), [*probes, kind]), handler)
        if isinstance(node, ast.Match):
            node.cases = [one for case in node.cases for one in self._case(case)]

    def _block(self, block: list[ast.stmt]) -> Iterator[ast.stmt]:
        for statement in block:
            lines = [one.lineno for one in (statement, *getattr(statement, "decorator_list", ()))]
            if not _may_be_a_docstring(statement):
                for probe in self._probes(lines, statement):
                    yield ast.copy_location(ast.Expr(probe), statement)
            if not isinstance(statement, ast.FunctionDef):
                self.into(statement)
            yield statement

    def _case(self, case: ast.match_case) -> Iterator[ast.match_case]:
        """A pattern runs when it is tried. A probe is false, so its own case never matches."""
        self.into(case)
        for probe in self._probes([case.pattern.lineno], case.pattern):
            yield ast.match_case(ast.MatchAs(), probe, [ast.Pass()])
        yield case

    def _probes(self, lines: list[int], at: ast.AST) -> list[ast.expr]:
        arcs = [(self.file, -self.first, one) for one in lines if (self.file, one) not in self.seen]
        calls = [ast.parse(f"{_RECORDER!r}.__call__({arc!r})", mode="eval").body for arc in arcs]
        for node in (node for call in calls for node in ast.walk(call)):
            ast.copy_location(node, at)
        return calls
