#!/usr/bin/env python3
"""Counts the backward jumps that gdb's `next` makes, with and without Salvor."""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import TYPE_CHECKING

from debugharness.interface import CommandError
from debugharness.launcher import Launcher
from figures import BUILDS, HERE, STOCK, Executable, print_table
from programs import PROGRAMS, run

if TYPE_CHECKING:
    from debugharness.gdb_backend import GdbDebugger

MAX_FUNCTIONS = 80
MAX_STEPS = 60


def step_through_frame(debugger: GdbDebugger) -> list[int]:
    """Returns the lines that `next` shows until the innermost frame is left."""
    frame, lines = debugger.get_innermost_frame(), list[int]()
    while len(lines) < MAX_STEPS and debugger.is_running() and frame.is_valid():
        if debugger.get_innermost_frame() == frame:
            lines.append(frame.get_line())
        debugger.run_command("next")
    return lines


def step_through_functions(
    debugger: GdbDebugger, program: str, arguments: list[str], addresses: dict[str, int]
) -> dict[str, list[int]]:
    """Returns the lines of the first call of each function in `addresses` but main."""
    # `next` needs the symbols of shared libraries to detect longjmp and exceptions.
    debugger.run_command("set auto-solib-add on")
    debugger.start_program(program, arguments)
    load_bias = debugger.get_symbol_address("main") - addresses["main"]
    breakpoints = {
        load_bias + address: (name, debugger.break_at_address(load_bias + address))
        for name, address in addresses.items()
        if name != "main"
    }
    lines = {}
    while debugger.is_running() and debugger.resume_program():
        name, hit_breakpoint = breakpoints.pop(debugger.evaluate_integer("$pc"))
        hit_breakpoint.delete()
        for _, breakpoint in breakpoints.values():
            breakpoint.set_enabled(False)
        try:
            lines[name] = step_through_frame(debugger)
        except CommandError:
            pass  # A longjmp or an exception has left the frame.
        for _, breakpoint in breakpoints.values():
            breakpoint.set_enabled(True)
    return lines


def record_lines(path: Path, arguments: list[str]) -> dict[str, list[int]]:
    """Returns the lines that `next` shows in a sample of the functions of `path`."""
    rows = [row.split() for row in run(["nm", "--defined-only", path]).splitlines()]
    # If several symbols have the same address, the last one is used.
    symbols = {int(address, 16): name for address, kind, name in rows if kind == "T"}
    addresses = {name: address for address, name in symbols.items()}
    names = sorted(addresses.keys() - {"_start", "_init", "_fini"})
    sampled_names = [*names[:: len(names) // MAX_FUNCTIONS + 1], "main"]
    sample = {name: addresses[name] for name in sampled_names}
    launcher = Launcher(
        "gdb", "gdb", timeout_seconds=None, working_directory=path.parent
    )
    return launcher.call_function(step_through_functions, str(path), arguments, sample)


def count_steps(runs: list[list[int]]) -> list[str]:
    backward = sum(b < a for lines in runs for a, b in zip(lines, lines[1:]))
    return [str(sum(map(len, runs))), str(backward)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=HERE.parent / "build")
    options = parser.parse_args()
    options.build, options.gcc = options.build.resolve(), "gcc"
    builds = [STOCK, next(build for build in BUILDS if build.name == "Salvor")]
    rows = []
    for program in PROGRAMS:
        paths = [Executable(options, program, build).make() for build in builds]
        stock, ours = (record_lines(path, program.arguments()) for path in paths)
        both = sorted(stock.keys() & ours.keys())
        cells = count_steps([stock[name] for name in both])
        cells += count_steps([ours[name] for name in both])
        rows.append([program.name, str(len(both)), *cells])
    heads = ["Functions", "clang: steps", "backward", "Salvor: steps", "backward"]
    print_table("Stepping with next", heads, rows)


if __name__ == "__main__":
    main()
