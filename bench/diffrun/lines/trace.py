"""The requests to the script inside gdb, and the format of its results.

An interval is the time between two calls of observe() or consume(). Its number is
the number of such calls that precede it, and is the same in every build.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..trace import Frame


class LineLimits(NamedTuple):
    """The bounds on the work for one program and one input."""

    #: The number of lines at which variables are read.
    line_count: int
    #: The number of hits of each such line at which variables are read.
    read_count: int
    #: The number of intervals by which a hit may differ from an execution.
    tolerance: int


@dataclass(frozen=True)
class LineRequest:
    """What to record at the breakpoint on one line."""

    #: The breakpoint is disabled after this number of hits.
    max_hit_count: int
    #: Variables are read in these intervals, at no more than `max_read_count` hits.
    read_intervals: frozenset[int] = frozenset()
    max_read_count: int = 0
    #: The function whose frame is read, or None for the innermost frame.
    function: str | None = None


@dataclass
class Hit:
    interval: int
    #: None if the variables were not read.
    frame: Frame | None = None


@dataclass
class LineTrace:
    """One execution of one build on one input."""

    #: The address and size of each global variable that is in memory.
    globals: dict[str, tuple[int, int]]
    #: A line that has no breakpoint location has no entry.
    hits: dict[int, list[Hit]] = field(default_factory=dict)


@dataclass(frozen=True)
class LineReference:
    """The reference's trace for one input, and the requests for the other builds."""

    input_number: int
    trace: LineTrace
    #: For each line that reached its hit limit, the interval in which it did. The
    #: trace lacks executions from that interval on.
    truncation_intervals: dict[int, int]
    requests: dict[int, LineRequest]
