#!/usr/bin/env python3
"""Compares what gdb shows in random optimized programs with -O0.

docs/differential.md has the method.
"""

import argparse
import math
import shlex
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from pathlib import Path

from diffrun.build import Builder, Configuration, build_runtime
from diffrun.check import Checker, UnusableProgram
from diffrun.kinds import generate_program
from diffrun.lines.trace import LineLimits
from diffrun.options import parse_options
from diffrun.reduce import reduce_program
from diffrun.report import check_availability, print_summary
from diffrun.results import Result

MAX_PRINTED_FAULTS = 3


def select_configurations(
    options: argparse.Namespace, rotated: Sequence[str] = (), index: int = 0
) -> list[Configuration]:
    """Returns the configurations of the `index`th program of its kind."""
    modes, levels = options.modes, options.levels
    if "modes" in rotated:
        modes = [modes[index % len(modes)]]
        # The levels shift after each period, so that every pair occurs.
        index += index // math.lcm(len(options.modes), len(levels))
    if "levels" in rotated:
        levels = [levels[index % len(levels)]]
    return [Configuration(mode, level) for mode in modes for level in levels]


def check_file(
    checker: Checker, configurations: list[Configuration], source: Path
) -> Result | None:
    """Prints the faults of a program. Returns None if it is skipped."""
    try:
        result = checker.check_program(source, configurations)
    except UnusableProgram as reason:
        print(f"{source}: skipped: {reason}", flush=True)
        return None
    fault_counts = Counter[Configuration]()
    for fault in result.faults:
        fault_counts[fault.configuration] += 1
        if fault_counts[fault.configuration] <= MAX_PRINTED_FAULTS:
            location = f"{source} {fault.configuration}"
            print(f"{location}: {fault.kind}: {fault.detail}", flush=True)
    return result


def check_seed(
    checker: Checker, options: argparse.Namespace, seed: int
) -> Result | None:
    """Checks a generated program, and keeps it if it is faulty or skipped."""
    index, kind_index = divmod(seed, len(options.kinds))
    kind = options.kinds[kind_index]
    program = generate_program(kind, seed, options)
    source: Path = options.keep / f"{kind}-{seed}{program.suffix}"
    source.write_text(program.text)
    configurations = select_configurations(options, options.rotate, index)
    result = check_file(checker, configurations, source)
    if result is None:
        return None
    if not result.faults:
        source.unlink()
    return replace(result, kind=kind, features=program.features)


def reduce_file(
    checker: Checker, configurations: list[Configuration], source: Path
) -> Result | None:
    """Writes NAME.reduced.SUFFIX, a small part of `source` with its first fault."""
    result = check_file(checker, configurations, source)
    if not result or not result.faults:
        return result
    first = result.faults[0]
    reduced = source.with_suffix(f".reduced{source.suffix}")
    fast_checker = replace(checker, compares_code=first.kind == "code")

    def has_fault(text: str) -> bool:
        reduced.write_text(text)
        try:
            faults = fast_checker.check_program(reduced, [first.configuration]).faults
        except UnusableProgram:
            return False
        return any((f.kind, f.subject) == (first.kind, first.subject) for f in faults)

    reduced.write_text(reduce_program(source.read_text(), has_fault))
    return check_file(checker, [first.configuration], reduced)


def check_all(checker: Checker, options: argparse.Namespace) -> list[Result | None]:
    with ThreadPoolExecutor(options.jobs) as pool:
        if options.files:
            action = reduce_file if options.reduce else check_file
            configurations = select_configurations(options)
            return [*pool.map(partial(action, checker, configurations), options.files)]
        options.keep.mkdir(parents=True, exist_ok=True)
        seeds = range(options.seed, options.seed + options.count)
        return [*pool.map(partial(check_seed, checker, options), seeds)]


def main() -> int:
    options = parse_options(__doc__)
    compiler, flags = shlex.split(options.cc), shlex.split(options.flags)
    with tempfile.TemporaryDirectory() as directory:
        runtime = build_runtime(Path(directory), options.target)
        builder = Builder(compiler, flags, options.target, runtime)
        limits = LineLimits(options.lines, options.line_hits, options.line_tolerance)
        checker = Checker(
            builder, options.gdb, options.inputs, options.stops, options.follow, limits
        )
        outcomes = check_all(checker, options)
    results = [result for result in outcomes if result]
    print_summary(results, len(outcomes) - len(results))
    is_available = check_availability(results, options.min_availability)
    return 0 if is_available and not any(result.faults for result in results) else 1


if __name__ == "__main__":
    sys.exit(main())
