"""`stochcheck check`: the gate."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from stochcheck.commands import progress
from stochcheck.remote import gate
from stochcheck.reports import document, output, text
from stochcheck.stored import findings, known


def main(
    job: gate.Job,
    workers: int,
    reports: Mapping[str, Path | None],
    known_file: Path | None,
    write_known: Path | None,
    save: Path | None,
) -> int:
    """Run the check, write what was asked for, and return the exit status."""
    adapters = [Path(target) for target, _ in job.targets if target.endswith(".py")]
    output.require_distinct(known_file or write_known, *reports.values(), *adapters)
    if write_known and write_known.exists():
        known_file = write_known
    with progress.bar("Checking") as advance:
        report = gate.run(replace(job, known=known.read(known_file)), workers, advance)
    whole = document.of_check(report)
    print(text.render(whole))
    output.write(whole, reports)
    for path in findings.save(save, report) if save else ():
        print(f"saved {path}")
    if write_known:
        new = [
            known.Entry(f.operation, f.family, f.outcome.problem.splitlines()[0], f.case)
            for f in report.findings
        ]
        known.update(write_known, new, {entry.number for entry in report.fixed})
        print(f"{write_known}: {len(new)} added, {len(report.fixed)} removed; use it with --known")
    return report.status
