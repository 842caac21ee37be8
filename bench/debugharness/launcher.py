"""Starts a debugger process, and has its Python interpreter call a function."""

import inspect
import os
import pickle
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from .emulation import find_emulator
from .worker import Job, get_job_path, get_result_path

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")

#: The options of each debugger. The last one takes a line of Python.
_OPTIONS = {
    "gdb": ["-batch", "-nx", "-ex", "python {}"],
    "lldb": ["--batch", "--no-lldbinit", "-o", "script {}"],
}
DEBUGGER_NAMES = list(_OPTIONS)
_MAX_ERROR_LENGTH = 2000


class DebuggerError(Exception):
    """The debugger crashed or timed out, or the function raised an exception."""


@dataclass(frozen=True)
class Launcher:
    """Calls module-level functions inside one debugger executable.

    A function gets a Debugger as its first argument. Its other arguments and its
    result are pickled. The debugger imports the function's module again, so a script
    must guard its entry point with `__name__ == "__main__"`.
    """

    #: One of DEBUGGER_NAMES.
    debugger_name: str
    executable: str
    #: The timeout of a process is this value times its number of calls.
    timeout_seconds: float | None = 120
    working_directory: Path | None = None

    def call_function(
        self,
        function: Callable[Concatenate[Any, _Parameters], _Result],
        *args: _Parameters.args,
        **kwargs: _Parameters.kwargs,
    ) -> _Result:
        """Returns `function(debugger, *args)`, or raises DebuggerError."""
        if kwargs:
            raise TypeError(f"keyword arguments are not supported: {list(kwargs)}")
        [result] = self.map_function(function, [args])
        if isinstance(result, DebuggerError):
            raise result
        return result

    def map_function(
        self, function: Callable[..., _Result], calls: Sequence[tuple[Any, ...]]
    ) -> list[_Result | DebuggerError]:
        """Returns the result or the error for each tuple of arguments in `calls`.

        The calls share one process. After an error, a new process runs the rest.
        """
        module_name, import_root = _locate_module(function)
        results: list[_Result | DebuggerError] = []
        while pending := list(calls[len(results):]):
            job = Job(self.debugger_name, module_name, function.__name__, pending)
            with tempfile.TemporaryDirectory() as directory:
                error = self._run_process(job, import_root, directory)
                for index in range(len(pending)):
                    result_path = get_result_path(directory, index)
                    if not result_path.exists():
                        results.append(error)
                        break
                    results.append(pickle.loads(result_path.read_bytes()))
        return results

    def _run_process(self, job: Job, import_root: str, directory: str) -> DebuggerError:
        """Runs `job`, and returns the error to report if a result is missing."""
        get_job_path(directory).write_bytes(pickle.dumps(job))
        search_path = [import_root, str(Path(__file__).resolve().parents[1])]
        code = (
            f"import sys; sys.path += {search_path!r}; "
            f"from debugharness.worker import run_job; run_job({directory!r})"
        )
        options = [option.format(code) for option in _OPTIONS[self.debugger_name]]
        timeout = self.timeout_seconds and self.timeout_seconds * len(job.calls)
        try:
            output = subprocess.run(
                [self.executable, *options],
                cwd=self.working_directory,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                errors="replace",
                timeout=timeout,
            ).stdout
        except subprocess.TimeoutExpired:
            return DebuggerError(f"{self.executable} timed out after {timeout} seconds")
        return DebuggerError(f"{self.executable} failed: {output[-_MAX_ERROR_LENGTH:]}")


def _locate_module(function: Callable[..., Any]) -> tuple[str, str]:
    """Returns the name of `function`'s module, and the directory to import it from."""
    path = Path(inspect.getfile(function)).resolve()
    name = path.stem if function.__module__ == "__main__" else function.__module__
    return name, str(path.parents[name.count(".")])


def get_default_gdb(program: str | Path) -> str:
    """Returns the system's gdb executable for the architecture of `program`."""
    return "gdb-multiarch" if find_emulator(program) else "gdb"


def find_launchers(debugger_name: str, program: str) -> list[Launcher]:
    """Returns a launcher for each installed version that can debug `program`."""
    if debugger_name != "gdb":
        executables = [debugger_name]
    elif find_emulator(program):
        executables = [get_default_gdb(program)]
    else:
        executables = os.environ.get("SALVOR_TEST_GDBS", "gdb").split(os.pathsep)
    return [Launcher(debugger_name, executable) for executable in executables]
