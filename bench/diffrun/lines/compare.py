"""Compares the breakpoint hits of an optimized build with the reference's."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..build import Configuration
from ..compare import FAULTY_OUTCOMES, Comparison, FrameComparator
from ..results import Fault, LineCategory, Result
from ..trace import Frame
from .trace import Hit, LineReference

#: The kind of fault for each outcome of a hit that is one.
HIT_FAULT_KINDS = {"false": "false-breakpoint", "displaced": "displaced-breakpoint"}


@dataclass(frozen=True)
class LineComparator:
    """Compares two executions on the same input, and adds the outcomes to `result`."""

    reference: LineReference
    frame_comparator: FrameComparator
    tolerance: int
    source_lines: list[str]
    configuration: Configuration
    result: Result

    def classify_hit(self, line: int, interval: int) -> str:
        """Returns one of HIT_OUTCOMES for a hit of `line` in `interval`."""
        executions = self.reference.trace.hits[line]
        if not executions:
            return "false"
        distance = min(abs(execution.interval - interval) for execution in executions)
        if distance == 0:
            return "exact"
        if interval > self.reference.truncation_intervals.get(line, interval):
            return "undecided"
        return "adjacent" if distance <= self.tolerance else "displaced"

    def compare_values(self, line: int, hit: Hit, frame: Frame) -> Iterator[Comparison]:
        """Yields an outcome for each scalar, over all executions near `hit`."""
        executions = [
            (execution.interval, execution.frame)
            for execution in self.reference.trace.hits[line]
            if execution.frame
            and execution.frame["function"] == frame["function"]
            and abs(execution.interval - hit.interval) <= self.tolerance
        ]
        executions.sort(key=lambda execution: abs(execution[0] - hit.interval))
        by_scalar: dict[str, list[tuple[int, Comparison]]] = {}
        for interval, expected in executions:
            for item in self.frame_comparator.compare_frame(expected, frame):
                by_scalar.setdefault(item.scalar_key, []).append((interval, item))
        for items in by_scalar.values():
            matches = [interval for interval, item in items if item.outcome == "right"]
            nearest = items[0][1]
            if matches:
                outcome = "right" if hit.interval in matches else "adjacent"
                yield nearest._replace(outcome=outcome)
            # Any value agrees with an execution in which the scalar has no value.
            elif len(items) == len(executions):
                yield nearest

    def count_outcome(self, unit: str, outcome: str) -> None:
        self.result.line_counts[LineCategory(*self.configuration, unit, outcome)] += 1

    def report_fault(self, kind: str, subject: str, detail: str) -> None:
        """Keeps the first fault of each kind for `subject`."""
        fault = Fault(kind, self.configuration, detail, subject)
        if not any(fault.is_duplicate(other) for other in self.result.faults):
            self.result.faults.append(fault)

    def describe_executions(self, line: int, interval: int) -> str:
        intervals = [hit.interval for hit in self.reference.trace.hits[line]]
        if not intervals:
            return "the reference never executes the line"
        nearest = min(intervals, key=lambda executed: abs(executed - interval))
        return f"the reference's nearest execution is in interval {nearest}"

    def compare_hit(self, line: int, hit: Hit) -> None:
        input_number = self.reference.input_number
        position = f"line {line}, input {input_number}, interval {hit.interval}"
        outcome = self.classify_hit(line, hit.interval)
        self.count_outcome("hit", outcome)
        if kind := HIT_FAULT_KINDS.get(outcome):
            detail = f"{position}: {self.describe_executions(line, hit.interval)}"
            self.report_fault(kind, self.source_lines[line - 1].strip(), detail)
        if hit.frame is None:
            return
        for item in self.compare_values(line, hit, hit.frame):
            self.count_outcome("value", item.outcome)
            if item.outcome in FAULTY_OUTCOMES:
                detail = f"{position} (line, {item.access}): {item.detail}"
                self.report_fault(item.outcome, item.subject, detail)
