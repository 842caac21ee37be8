"""Chooses the intervals in which the variables at a line are read.

To call a value wrong in interval N, the comparison needs every execution of the line
in the intervals from N - tolerance to N + tolerance. The reference therefore reads
whole intervals, and the other builds read only where that window is complete.
"""

import random
from collections import Counter
from typing import NamedTuple

from .trace import LineLimits


class IntervalSample(NamedTuple):
    reference_intervals: frozenset[int]
    subject_intervals: frozenset[int]


def get_window(interval: int, tolerance: int) -> range:
    return range(interval - tolerance, interval + tolerance + 1)


def sample_intervals(
    executions: list[int],
    truncation_interval: int | None,
    limits: LineLimits,
    rng: random.Random,
) -> IntervalSample:
    """`executions` has the interval of each recorded execution of the line."""
    counts = Counter(executions)
    candidates = sorted(
        {
            interval
            for executed in counts
            for interval in get_window(executed, limits.tolerance)
            if truncation_interval is None
            or interval + limits.tolerance < truncation_interval
        }
    )
    rng.shuffle(candidates)
    reference_intervals: set[int] = set()
    subject_intervals = set()
    # Most hits are in an interval with an execution, so those come first.
    for interval in sorted(candidates, key=lambda candidate: candidate not in counts):
        window = counts.keys() & get_window(interval, limits.tolerance)
        extended = reference_intervals | window
        if sum(counts[executed] for executed in extended) <= limits.read_count:
            reference_intervals = extended
            subject_intervals.add(interval)
    return IntervalSample(frozenset(reference_intervals), frozenset(subject_intervals))
