"""Checks one program: builds it, records its traces and compares them."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

from debugharness.launcher import DebuggerError, Launcher, get_default_gdb

from .build import Builder, Configuration
from .compare import Comparator, FrameComparator, make_uninitialized_texts
from .execute import choose_calls, record_traces
from .lines.check import LineChecker
from .lines.trace import LineLimits
from .process import ToolError
from .results import Fault, Result


class UnusableProgram(Exception):
    """The reference build gives nothing to compare with."""


@dataclass(frozen=True)
class Checker:
    """The settings that are the same for all programs of a run."""

    builder: Builder
    #: The executable, or None for the default one of the target.
    gdb: str | None
    input_count: int
    stop_count: int
    accesses: list[str]
    line_limits: LineLimits
    compares_code: bool = True

    def check_program(
        self, source: Path, configurations: list[Configuration]
    ) -> Result:
        result, text = Result(), source.read_text()
        accesses = self.accesses
        # Csmith may leave a pointer dangling if it is not read again.
        if "csmith.h" in text:
            accesses = [access for access in accesses if access != "pointer"]
        uninitialized = make_uninitialized_texts(self.builder.is_32_bit)
        with tempfile.TemporaryDirectory() as directory:
            reference = Path(directory, "reference")
            input_count = self.input_count if "read_input(" in text else 1
            calls = self._prepare_reference(source, reference, input_count)
            programs = self._build_all(source, configurations, Path(directory), result)
            launcher = Launcher("gdb", self.gdb or get_default_gdb(reference))
            expected, *actuals = record_traces(launcher, reference, [*programs], calls)
            if isinstance(expected, DebuggerError):
                raise UnusableProgram(expected)
            for configuration, actual in zip(programs.values(), actuals):
                if isinstance(actual, DebuggerError):
                    result.faults.append(Fault("crash", configuration, str(actual)))
                    continue
                for reference_trace, trace in zip(expected, actual):
                    extents = reference_trace["globals"], trace["globals"]
                    frames = FrameComparator(*extents, accesses, uninitialized)
                    comparator = Comparator(reference_trace, trace, frames)
                    comparator.compare_stops(configuration, result)
            if self.line_limits.line_count:
                checker = LineChecker(launcher, self.line_limits, source, uninitialized)
                self._check_lines(checker, reference, [*calls], programs, result)
        return result

    def _check_lines(
        self,
        checker: LineChecker,
        reference: Path,
        input_numbers: list[int],
        programs: dict[Path, Configuration],
        result: Result,
    ) -> None:
        """Omits builds that crash or diverge, as their intervals do not correspond."""
        crashed = {f.configuration for f in result.faults if f.kind == "crash"}
        subjects = {
            path: configuration
            for path, configuration in programs.items()
            if configuration not in crashed
        }
        if not subjects:
            return
        try:
            checker.trace_reference(reference, input_numbers)
        except DebuggerError as error:
            raise UnusableProgram(error) from None
        checker.check_subjects(subjects, result)

    def _prepare_reference(
        self, source: Path, reference: Path, input_count: int
    ) -> dict[int, list[int]]:
        """Builds `reference`, and returns the calls to stop at for each input."""
        try:
            self.builder.build_reference(source, reference)
        except ToolError as error:
            raise UnusableProgram(error) from None
        calls = {
            input_number: numbers
            for input_number in range(input_count)
            if (numbers := choose_calls(reference, input_number, self.stop_count))
        }
        if not calls:
            raise UnusableProgram("it traps, times out or never calls observe()")
        return calls

    def _build_all(
        self,
        source: Path,
        configurations: list[Configuration],
        output_directory: Path,
        result: Result,
    ) -> dict[Path, Configuration]:
        """Returns the executables that were built, and adds faults to `result`."""
        programs = {}
        for configuration in configurations:
            program = output_directory / "-".join(configuration)
            try:
                self.builder.build_subject(source, configuration, program)
                programs[program] = configuration
                if self.compares_code and not self.builder.has_stock_code(
                    source, configuration, program
                ):
                    detail = "it differs from stock"
                    result.faults.append(Fault("code", configuration, detail))
            except ToolError as error:
                result.faults.append(Fault("crash", configuration, str(error)))
        return programs
