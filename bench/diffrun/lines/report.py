"""Prints the figures of the view `line`."""

from collections import Counter

from ..results import HIT_OUTCOMES, LINE_VALUE_OUTCOMES, Result

#: The heading and the outcomes of the table for each unit.
TABLES = {"hit": ("hits", HIT_OUTCOMES), "value": ("values", LINE_VALUE_OUTCOMES)}


def count_outcomes(results: list[Result], unit: str) -> dict[str, Counter[str]]:
    """Returns the counts for each kind, mode and level, and for all of them."""
    rows: dict[tuple[int, str], Counter[str]] = {}
    for result in results:
        for category, count in result.line_counts.items():
            if category.unit != unit:
                continue
            labels = [
                f"{'kind':8}{result.kind}",
                f"{'mode':8}{category.mode}",
                f"{'level':8}{category.level}",
                "all",
            ]
            for key in enumerate(labels):
                rows.setdefault(key, Counter())[category.outcome] += count
    return {label: counts for (_, label), counts in sorted(rows.items())}


def print_line_tables(results: list[Result]) -> None:
    for unit, (heading, outcomes) in TABLES.items():
        rows = count_outcomes(results, unit)
        if rows:
            print(f"{'view line':24}", *(f"{name:>9}" for name in [heading, *outcomes]))
        for label, counts in rows.items():
            cells = [counts.total(), *(counts[outcome] for outcome in outcomes)]
            print(f"{label:24}", *(f"{cell:9}" for cell in cells))
