"""`stochcheck verify`: the theorems and counterexamples, on the oracle."""

import sys
import tempfile
import textwrap
from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

from stochcheck.commands import progress
from stochcheck.errors import described, unknown
from stochcheck.properties.framework import catalogue
from stochcheck.remote import pool
from stochcheck.reports import document, output, text
from stochcheck.reports.document import Document


def main(
    patterns: Sequence[str],
    seed: int,
    profile: str,
    workers: int,
    reports: Mapping[str, Path | None],
) -> int:
    """Verify the statements that match, and return the exit status."""
    output.require_harmless(reports)
    ids, results = _matching(patterns), []
    with (
        tempfile.TemporaryDirectory() as scratch,
        pool.workers(workers) as executor,
        progress.bar("Verifying") as advance,
    ):
        for result in executor.map(partial(_verify, seed, profile, scratch), ids):
            results.append(result)
            advance(len(results), len(ids))
            if result["problem"] or not sys.stdout.isatty():
                print(f"{'FAILED' if result['problem'] else 'held':6} {result['id']}", flush=True)
                print(textwrap.indent(result["problem"], "  "), end=result["problem"] and "\n")
    whole = document.of_verify(results, seed, profile)
    print(text.verdict(whole))
    output.write(whole, reports)
    return whole["status"]


def _matching(patterns: Sequence[str]) -> list[str]:
    """The ids that equal a pattern, or else that contain it or fit it as a glob."""
    ids, chosen = list(catalogue.statements()), set[str]()
    for pattern in patterns or ["*"]:
        fitting = [id for id in ids if pattern in id or fnmatchcase(id, pattern)]
        if not fitting:
            raise unknown("id", pattern, ids)
        chosen.update([pattern] if pattern in ids else fitting)
    return [id for id in ids if id in chosen]


def _verify(seed: int, profile: str, scratch: str, id: str) -> Document:
    from hypothesis.configuration import set_hypothesis_home_dir

    from stochcheck.properties.framework import search

    set_hypothesis_home_dir(scratch)  # or it leaves a cache in the user's folder
    item, models, problem = catalogue.statements()[id], 0, ""
    try:
        models = search.verify(item, seed, profile)
    except Exception as error:
        problem = described(error)
    return {
        "id": id,
        "kind": type(item).__name__.lower(),
        "statement": item.plain_statement,
        "status": "failed" if problem else "passed",
        "models": models,
        "problem": problem,
    }
