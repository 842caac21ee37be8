"""Prints the figures of a run, and checks the availability floor."""

import os
from collections import Counter
from dataclasses import dataclass, field

from .lines.report import print_line_tables
from .results import Result

DIMENSIONS = ["kind", "mode", "level", "view", "access", "feature"]
HEADER = (
    f"{'':26}programs  with-wrong  with-direct-wrong"
    "    values   right  missing   wrong   error"
)


@dataclass
class Row:
    """The totals of a group of values."""

    outcomes: Counter[str] = field(default_factory=Counter)
    #: The indices of the programs that have any value, and a wrong one, in the group.
    programs: set[int] = field(default_factory=set)
    wrong_programs: set[int] = field(default_factory=set)
    direct_wrong_programs: set[int] = field(default_factory=set)

    def get_percentage(self, outcome: str) -> float:
        return 100 * self.outcomes[outcome] / self.outcomes.total()

    def __str__(self) -> str:
        return (
            f"{len(self.programs):8}{len(self.wrong_programs):12}"
            f"{len(self.direct_wrong_programs):19}{self.outcomes.total():10}"
            f"{self.get_percentage('right'):7.1f}%"
            f"{self.get_percentage('missing'):8.1f}%"
            f"{self.outcomes['wrong']:8}{self.outcomes['error']:8}"
        )


def group_results(results: list[Result], dimension: str) -> dict[str, Row]:
    """Returns a row for each value of `dimension`, sorted by that value."""
    rows: dict[str, Row] = {}
    for index, result in enumerate(results):
        groups = {"all": [""], "kind": [result.kind], "feature": result.features}
        for category, count in result.counts.items():
            names = groups | {key: [name] for key, name in category._asdict().items()}
            for name in names[dimension]:
                row = rows.setdefault(name, Row())
                row.outcomes[category.outcome] += count
                row.programs.add(index)
                if category.outcome == "wrong":
                    row.wrong_programs.add(index)
                    if category.access == "direct":
                        row.direct_wrong_programs.add(index)
    return dict(sorted(rows.items()))


def print_summary(results: list[Result], skipped_count: int) -> None:
    print_line_tables(results)
    print(HEADER)
    for dimension in [*DIMENSIONS, "all"]:
        for name, row in group_results(results, dimension).items():
            print(f"{dimension:8}{name:18}{row}")
    faulty = Counter(
        kind for result in results for kind in {fault.kind for fault in result.faults}
    )
    print(
        f"{len(results)} programs ({skipped_count} more skipped) in "
        f"{sum(os.times()[:4]):.0f} CPU seconds: {faulty['wrong']} with wrong values, "
        f"{faulty['error']} with errors, {faulty['crash']} with crashes, "
        f"{faulty['code']} with different code, "
        f"{faulty['false-breakpoint']} with false breakpoints, "
        f"{faulty['displaced-breakpoint']} with displaced breakpoints"
    )


def check_availability(results: list[Result], floor: float) -> bool:
    """Returns whether at least `floor` percent of the values are right in each mode."""
    rows = group_results(results, "mode")
    failures = [
        f"mode {mode}: {percentage:.1f}% of the values are right, "
        f"below --min-availability={floor:g}"
        for mode, row in rows.items()
        if (percentage := row.get_percentage("right")) < floor
    ]
    if not rows:
        failures.append("no value was compared")
    for failure in failures:
        print(failure)
    return not failures
