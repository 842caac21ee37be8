"""Compares the trace of an optimized build with that of the reference build."""

import itertools
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from .build import Configuration
from .results import Category, Fault, Result
from .trace import VIEWS, Frame, Scalar, Trace, Variable

FAULTY_OUTCOMES = ("wrong", "error")


class Comparison(NamedTuple):
    """The outcome for one scalar at one stop."""

    outcome: str
    access: str
    subject: str
    #: Identifies the scalar within its frame.
    scalar_key: str
    line: int
    detail: str


def make_uninitialized_texts(is_32_bit: bool) -> set[str]:
    """Returns how integers look after -ftrivial-auto-var-init=pattern."""
    pattern = b"\xff" if is_32_bit else b"\xaa"
    return {
        str(int.from_bytes(pattern * size, "little", signed=is_signed))
        for size in (1, 2, 4, 8, 16)
        for is_signed in (False, True)
    }


def find_scalar(variable: Variable, path: str) -> Scalar | None:
    """Returns the scalar at `path`, or the error of a part that contains it."""
    if path in variable:
        return variable[path]
    for prefix, scalar in variable.items():
        is_enclosing = path.startswith((f"{prefix}.", f"{prefix}[", f"{prefix}<"))
        if is_enclosing and scalar.text[0] == "<":
            return scalar
    return None


def group_by_function(frames: list[Frame]) -> dict[str, list[Frame]]:
    groups: dict[str, list[Frame]] = {}
    for frame in frames:
        groups.setdefault(frame["function"], []).append(frame)
    return groups


@dataclass(frozen=True)
class FrameComparator:
    """Compares the variables of a frame in two builds."""

    reference_globals: dict[str, tuple[int, int]]
    subject_globals: dict[str, tuple[int, int]]
    #: The accesses that are compared, besides what DWARF itself describes.
    accesses: Collection[str]
    uninitialized_texts: Collection[str]

    def get_right_texts(self, expected: str) -> list[str]:
        """Returns the texts that agree with `expected`; none if it has no value."""
        is_uninitialized = expected in self.uninitialized_texts or "nan" in expected
        if is_uninitialized or expected[0] == "<":
            return []
        if not expected.startswith("0x") or expected == "0x0":
            return [expected]
        # The end of one global may be the start of another.
        offsets = {
            name: int(expected, 16) - start
            for name, (start, size) in self.reference_globals.items()
            if 0 <= int(expected, 16) - start <= size
        }
        extents = self.subject_globals
        if not offsets.keys() <= extents.keys():
            return []
        return [hex(extents[name][0] + offset) for name, offset in offsets.items()]

    def compare_frame(
        self, expected_frame: Frame, actual_frame: Frame | None
    ) -> Iterator[Comparison]:
        variables = actual_frame["variables"] if actual_frame else {}
        for key, expected_variable in expected_frame["variables"].items():
            name = key.partition(":")[0]
            subject = f"{expected_frame['function']} {name}"
            for path, expected in expected_variable.items():
                actual = find_scalar(variables.get(key, {}), path)
                # An implicit pointer is followed without reading through memory.
                access = expected.access
                if actual and actual.access == "direct":
                    access = "direct"
                right_texts = self.get_right_texts(expected.text)
                if not right_texts or access not in ("direct", *self.accesses):
                    continue
                outcome, detail = "missing", ""
                if actual and actual.text in right_texts:
                    outcome = "right"
                elif actual:
                    outcome = "error" if actual.text[0] == "<" else "wrong"
                    detail = f"{name}{path} is {actual.text}, expected {right_texts[0]}"
                line = expected_frame["line"]
                yield Comparison(
                    outcome, expected.access, subject, key + path, line, detail
                )


@dataclass(frozen=True)
class Comparator:
    """Compares two executions on the same input."""

    reference: Trace
    subject: Trace
    frame_comparator: FrameComparator

    def compare_activations(
        self, expected: list[Frame], actual: list[Frame], view: str
    ) -> list[Comparison]:
        """Compares the frames of one function, which are several under recursion.

        Tail calls remove frames, and nothing says which. Of the alignments that keep
        the order, this takes the one with the fewest faults.
        """
        compare_frame = self.frame_comparator.compare_frame
        actual = actual[: len(expected)]
        alignments = []
        for indices in itertools.combinations(range(len(expected)), len(actual)):
            matches = dict(zip(indices, actual))
            # The call view starts at the innermost frame, and omits its callers.
            if view == "call" and 0 not in matches:
                continue
            alignments.append(
                [
                    comparison
                    for index, frame in enumerate(expected)
                    if view != "call" or index in matches
                    for comparison in compare_frame(frame, matches.get(index))
                ]
            )
        return min(alignments, key=count_faults, default=[])

    def compare_stops(self, configuration: Configuration, result: Result) -> None:
        """Adds to `result` the counts, and the first fault of each variable."""
        input_name = f"input {self.reference['input_number']}"
        for expected, actual in itertools.zip_longest(
            self.reference["stops"], self.subject["stops"]
        ):
            stop_name = f"{input_name}, call {expected['call_number']}"
            if not actual or actual["checksum"] != expected["checksum"]:
                detail = f"{stop_name}: the program has ended or behaves differently"
                result.faults.append(Fault("crash", configuration, detail))
                return
            expected_groups = group_by_function(expected["views"]["inside"])
            for view in VIEWS:
                actual_groups = group_by_function(actual["views"][view])
                for name, frames in expected_groups.items():
                    matching = actual_groups.get(name, [])
                    for item in self.compare_activations(frames, matching, view):
                        record_comparison(item, configuration, view, stop_name, result)


def count_faults(comparisons: list[Comparison]) -> int:
    return sum(comparison.outcome in FAULTY_OUTCOMES for comparison in comparisons)


def record_comparison(
    comparison: Comparison,
    configuration: Configuration,
    view: str,
    stop_name: str,
    result: Result,
) -> None:
    outcome, access, subject, _, line, detail = comparison
    result.counts[Category(*configuration, view, access, outcome)] += 1
    if outcome in FAULTY_OUTCOMES and not any(
        (fault.configuration, fault.subject) == (configuration, subject)
        for fault in result.faults
    ):
        detail = f"line {line}, {stop_name} ({view}, {access}): {detail}"
        result.faults.append(Fault(outcome, configuration, detail, subject))
