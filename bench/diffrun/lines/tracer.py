"""Records the hits of line breakpoints, inside gdb."""

from __future__ import annotations

import random
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ..trace import INPUT_VARIABLE, Frame
from ..tracer import SETTINGS, read_frames
from .sampling import sample_intervals
from .trace import Hit, LineLimits, LineReference, LineRequest, LineTrace

if TYPE_CHECKING:
    from debugharness.gdb_backend import GdbBreakpoint, GdbDebugger

#: A hit that reads no variable is cheap, so this many times more are recorded.
HIT_COUNT_FACTOR = 3
#: This many times more lines get a breakpoint for their first hit only.
LINE_COUNT_FACTOR = 8


def read_frame(debugger: GdbDebugger, function: str | None) -> Frame:
    """Reads the innermost frame of `function` among those at the current address.

    Another breakpoint at this address may have selected an inlined callee. If
    `function` is None, reads the innermost frame of the reference build.
    """
    for frame in debugger.iterate_frames():
        if function in (None, frame.get_subprogram_name()):
            for record in read_frames([frame], function is None, False):
                return record
        if not frame.is_inlined():
            break
    return Frame(function=function or "??", line=0, variables={})


@dataclass
class HitRecorder:
    """Runs a program once, and records what `requests` asks for at each line."""

    debugger: GdbDebugger
    requests: dict[int, LineRequest]
    hits: dict[int, list[Hit]] = field(default_factory=dict)
    breakpoints: dict[int, GdbBreakpoint] = field(default_factory=dict)
    #: The hits at the current address whose variables are still to be read.
    pending_reads: list[tuple[Hit, LineRequest]] = field(default_factory=list)

    def record_hit(self, line: int) -> bool:
        """Returns whether to stop, to read variables or to delete the breakpoint."""
        request, hits = self.requests[line], self.hits[line]
        hit = Hit(self.debugger.evaluate_integer("*(int *)&interval_number"))
        should_read = (
            hit.interval in request.read_intervals
            and sum(bool(previous.frame) for previous in hits) < request.max_read_count
        )
        hits.append(hit)
        if should_read:
            self.pending_reads.append((hit, request))
        return should_read or len(hits) >= request.max_hit_count

    def handle_stop(self) -> None:
        while self.pending_reads:
            hit, request = self.pending_reads.pop()
            hit.frame = read_frame(self.debugger, request.function)
        for line in list(self.breakpoints):
            if len(self.hits[line]) >= self.requests[line].max_hit_count:
                self.breakpoints.pop(line).delete()

    def record_trace(self, program: str, source: str, input_number: int) -> LineTrace:
        debugger = self.debugger
        debugger.start_program(program, environment={INPUT_VARIABLE: str(input_number)})
        extents = debugger.get_global_extents()
        for line in self.requests:
            # gdb would move the breakpoint to the next line that has code.
            if debugger.has_breakpoint_location(line):
                self.hits[line] = []
                condition = partial(self.record_hit, line)
                self.breakpoints[line] = debugger.break_at_line(source, line, condition)
        while self.breakpoints and debugger.resume_program():
            self.handle_stop()
        debugger.kill_program()
        for breakpoint in self.breakpoints.values():
            breakpoint.delete()
        return LineTrace(extents, self.hits)


def apply_settings(debugger: GdbDebugger) -> None:
    # By default gdb removes and inserts every breakpoint at each stop.
    for setting in [*SETTINGS, "breakpoint always-inserted on"]:
        debugger.run_command(f"set {setting}")


def record_reference(
    debugger: GdbDebugger,
    program: str,
    source: Path,
    input_number: int,
    ranked_lines: list[int],
    limits: LineLimits,
) -> LineReference:
    """Runs `program` once to find the executions, and again to read variables."""
    apply_settings(debugger)
    lines = ranked_lines[: limits.line_count * LINE_COUNT_FACTOR]
    requests = {line: LineRequest(max_hit_count=1) for line in lines}
    for line in lines[: limits.line_count]:
        requests[line] = LineRequest(limits.read_count * HIT_COUNT_FACTOR)
    recorder = HitRecorder(debugger, requests)
    trace = recorder.record_trace(program, source.name, input_number)
    truncation_intervals = {
        line: hits[-1].interval
        for line, hits in trace.hits.items()
        if len(hits) >= requests[line].max_hit_count
    }

    subject_requests = {line: requests[line] for line in trace.hits}
    read_requests = {}
    for line, hits in trace.hits.items():
        executions = [hit.interval for hit in hits]
        truncation, rng = truncation_intervals.get(line), random.Random(input_number)
        sample = sample_intervals(executions, truncation, limits, rng)
        if sample.reference_intervals:
            last_interval = max(sample.reference_intervals)
            hit_count = sum(interval <= last_interval for interval in executions)
            read_requests[line] = LineRequest(
                hit_count, sample.reference_intervals, limits.read_count
            )
            subject_requests[line] = replace(
                requests[line],
                read_intervals=sample.subject_intervals,
                max_read_count=limits.read_count,
            )

    recorder = HitRecorder(debugger, read_requests)
    read_trace = recorder.record_trace(program, source.name, input_number)
    for line, hits in read_trace.hits.items():
        trace.hits[line][: len(hits)] = hits
        function = next(hit.frame["function"] for hit in hits if hit.frame)
        subject_requests[line] = replace(subject_requests[line], function=function)
    return LineReference(input_number, trace, truncation_intervals, subject_requests)


def record_subject(
    debugger: GdbDebugger,
    program: str,
    source: Path,
    requests_by_input: dict[int, dict[int, LineRequest]],
) -> list[LineTrace]:
    """Returns a trace of `program` for each input."""
    apply_settings(debugger)
    return [
        HitRecorder(debugger, requests).record_trace(program, source.name, input_number)
        for input_number, requests in requests_by_input.items()
    ]
