"""Executes a job inside the debugger. The launcher exchanges files with it."""

import importlib
import os
import pickle
import traceback
from pathlib import Path
from typing import Any, NamedTuple

from .interface import Debugger


class Job(NamedTuple):
    """A function to call once for each tuple in `calls`."""

    debugger_name: str
    module_name: str
    function_name: str
    calls: list[tuple[Any, ...]]


def get_job_path(directory: str) -> Path:
    return Path(directory, "job")


def get_result_path(directory: str, call_index: int) -> Path:
    return Path(directory, f"result-{call_index}")


def _create_debugger(name: str) -> Debugger:
    if name == "gdb":
        from .gdb_backend import GdbDebugger

        return GdbDebugger()
    from .lldb_backend import LldbDebugger

    return LldbDebugger()


def run_job(directory: str) -> None:
    """Executes the job in `directory`, and writes a result file after each call."""
    try:
        _execute_calls(directory)
    except Exception:
        # lldb in batch mode discards the traceback of an uncaught exception.
        os.write(2, traceback.format_exc().encode(errors="replace"))


def _execute_calls(directory: str) -> None:
    job: Job = pickle.loads(get_job_path(directory).read_bytes())
    function = getattr(importlib.import_module(job.module_name), job.function_name)
    debugger = _create_debugger(job.debugger_name)
    # A debugger that is killed during the write must not leave a truncated result.
    temporary_path = Path(directory, "incomplete-result")
    for index, arguments in enumerate(job.calls):
        temporary_path.write_bytes(pickle.dumps(function(debugger, *arguments)))
        temporary_path.rename(get_result_path(directory, index))
