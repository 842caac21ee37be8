"""Checks what a debugger shows in a program against its source's comments."""

import argparse
import sys
from pathlib import Path
from typing import Iterator

from debugharness.interface import CommandError
from debugharness.launcher import DEBUGGER_NAMES, DebuggerError, find_launchers

from . import observe, script
from .matching import format_reading, match_value
from .stops import Reading, Results, visit_stops


def is_met(
    expectation: script.Expectation, reading: Reading, never_wrong: bool
) -> bool:
    """Returns whether a reading satisfies an expectation."""
    if isinstance(reading, CommandError):
        return never_wrong
    lenient = never_wrong or expectation.may_be_unavailable
    return match_value(reading, expectation.value, lenient)


def find_faults(
    stops: list[script.Stop], results: Results, never_wrong: bool
) -> Iterator[tuple[int, str]]:
    """Yields a line and a message for each comment that does not hold."""
    for stop in stops:
        if stop.line not in results:
            yield stop.line, "the program did not reach this stop"
            continue
        for expected, reading in zip(stop.expectations, results[stop.line]):
            if not is_met(expected, reading, never_wrong):
                shown = f"{expected.expression} is {format_reading(reading)}"
                yield expected.line, f"{shown}, expected {expected.value}"


def parse_options() -> argparse.Namespace:
    """Parses the command line."""
    parser = argparse.ArgumentParser(prog="debugcheck", description=__doc__)
    parser.add_argument("debugger", choices=DEBUGGER_NAMES)
    parser.add_argument("source", type=Path)
    parser.add_argument("program")
    parser.add_argument(
        "--never-wrong",
        action="store_true",
        help="accept an unavailable value or an error, but never another value",
    )
    return parser.parse_args()


def main() -> int:
    """Runs the command and returns its exit status."""
    options = parse_options()
    try:
        stops = script.parse(options.source.read_text(), options.debugger)
        offsets = observe.find_offsets(options.program)
        for launcher in find_launchers(options.debugger, options.program):
            results = launcher.call_function(
                visit_stops, options.program, options.source.name, stops, offsets
            )
            if faults := list(find_faults(stops, results, options.never_wrong)):
                print(f"{launcher.executable} does not show the expected values")
                break
    except script.ScriptError as error:
        faults = [(error.line, str(error))]
    except DebuggerError as error:
        faults = [(1, str(error))]
    for line, message in faults:
        print(f"{options.source}:{line}: error: {message}", file=sys.stderr)
    return 1 if faults else 0


sys.exit(main())
