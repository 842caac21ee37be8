"""Runs a program directly to choose the stops, and under gdb to record them."""

import os
import random
import re
import subprocess
from pathlib import Path

from debugharness.emulation import make_run_command
from debugharness.launcher import DebuggerError, Launcher

from .trace import INPUT_VARIABLE, Trace
from .tracer import record_inputs

RUN_TIMEOUT_SECONDS = 2


def choose_calls(reference: Path, input_number: int, limit: int) -> list[int]:
    """Returns up to `limit` numbers of calls of observe(), spread over call sites.

    The list is empty if the program traps or times out on this input.
    """
    try:
        process = subprocess.run(
            make_run_command(reference),
            env=os.environ | {INPUT_VARIABLE: str(input_number)},
            capture_output=True,
            timeout=RUN_TIMEOUT_SECONDS,
            check=True,
        )
    except subprocess.SubprocessError:
        return []
    calls_by_site: dict[bytes, list[int]] = {}
    for number, site in enumerate(re.findall(rb"0x\w+", process.stdout), start=1):
        calls_by_site.setdefault(site, []).append(number)
    rng = random.Random(input_number)
    ranked_calls = [
        (rank, rng.random(), number)
        for numbers in calls_by_site.values()
        for rank, number in enumerate(rng.sample(numbers, len(numbers)))
    ]
    return sorted(number for _, _, number in sorted(ranked_calls)[:limit])


def record_traces(
    launcher: Launcher,
    reference: Path,
    programs: list[Path],
    calls: dict[int, list[int]],
) -> list[list[Trace] | DebuggerError]:
    """Returns the traces, or gdb's error, for `reference` and each of `programs`."""
    return launcher.map_function(
        record_inputs,
        [(str(path), calls, path == reference) for path in (reference, *programs)],
    )
