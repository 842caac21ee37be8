"""Runs the view `line` on the builds of one program."""

from collections.abc import Collection
from pathlib import Path

from debugharness.launcher import DebuggerError, Launcher

from ..build import Configuration
from ..compare import FrameComparator
from ..results import Fault, Result
from .compare import LineComparator
from .statements import rank_statement_lines
from .trace import LineLimits, LineReference
from .tracer import record_reference, record_subject


class LineChecker:
    """Holds the traces of the reference build of one program."""

    def __init__(
        self,
        launcher: Launcher,
        limits: LineLimits,
        source: Path,
        uninitialized_texts: Collection[str],
    ) -> None:
        self.launcher = launcher
        self.limits = limits
        self.source = source
        self.text = source.read_text()
        self.uninitialized_texts = uninitialized_texts
        self.references: list[LineReference] = []

    def trace_reference(self, program: Path, input_numbers: list[int]) -> None:
        """Raises DebuggerError if gdb fails."""
        calls = [
            (str(program), self.source, number, lines, self.limits)
            for number in input_numbers
            if (lines := rank_statement_lines(self.text, number))
        ]
        for reference in self.launcher.map_function(record_reference, calls):
            if isinstance(reference, DebuggerError):
                raise reference
            self.references.append(reference)

    def check_subjects(
        self, programs: dict[Path, Configuration], result: Result
    ) -> None:
        """Adds the counts and faults of each of `programs` to `result`."""
        if not self.references:
            return
        requests = {item.input_number: item.requests for item in self.references}
        calls = [(str(program), self.source, requests) for program in programs]
        outcomes = self.launcher.map_function(record_subject, calls)
        for configuration, traces in zip(programs.values(), outcomes):
            if isinstance(traces, DebuggerError):
                result.faults.append(Fault("crash", configuration, str(traces)))
                continue
            for reference, trace in zip(self.references, traces):
                # Between calls the optimizer may delay any store, and DWARF cannot
                # describe the memory behind a pointer, so no access is followed.
                frame_comparator = FrameComparator(
                    reference.trace.globals, trace.globals, [], self.uninitialized_texts
                )
                comparator = LineComparator(
                    reference,
                    frame_comparator,
                    self.limits.tolerance,
                    self.text.split("\n"),
                    configuration,
                    result,
                )
                for line, hits in sorted(trace.hits.items()):
                    for hit in hits:
                        comparator.compare_hit(line, hit)
