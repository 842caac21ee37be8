"""Runs programs for AArch64 and 32-bit Arm under qemu-user."""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

_LISTEN_TIMEOUT_SECONDS = 60


@dataclass(frozen=True)
class Emulator:
    """A qemu-user command, and the directory that has the target's libraries."""

    command: list[str]
    sysroot: str

    def make_command(self, *arguments: str) -> list[str]:
        return [*self.command, "-L", self.sysroot, *arguments]

    @contextmanager
    def serve_program(
        self, command: Sequence[str], environment: Mapping[str, str] = {}
    ) -> Iterator[Path]:
        """Starts `command` suspended, and yields the socket of qemu's gdb stub."""
        with tempfile.TemporaryDirectory() as directory:
            socket = Path(directory, "socket")
            process = subprocess.Popen(
                self.make_command("-g", str(socket), *command),
                env={**os.environ, **environment},
                stdout=subprocess.DEVNULL,
            )
            deadline = time.monotonic() + _LISTEN_TIMEOUT_SECONDS
            try:
                while not _is_listening(socket) and time.monotonic() < deadline:
                    time.sleep(0.01)
                yield socket
            except BaseException:
                process.kill()
                raise


#: Keyed by the ELF header's e_machine.
_EMULATORS = {
    40: Emulator(["qemu-arm"], "/usr/arm-linux-gnueabihf"),
    # gdb cannot unwind through the signed return addresses of a newer processor.
    183: Emulator(["qemu-aarch64", "-cpu", "cortex-a72"], "/usr/aarch64-linux-gnu"),
}


def find_emulator(program: str | Path) -> Emulator | None:
    """Returns the emulator for `program`, or None if it is a native executable."""
    with open(program, "rb") as file:
        machine = int.from_bytes(file.read(20)[18:], "little")
    return _EMULATORS.get(machine)


def make_run_command(program: str | Path) -> list[str]:
    """Returns the command that runs `program` without a debugger."""
    emulator = find_emulator(program)
    return emulator.make_command(str(program)) if emulator else [str(program)]


def _is_listening(socket: Path) -> bool:
    """A socket exists before it listens, and qemu accepts only one connection."""
    listening_flags = "00010000"
    rows = [row.split() for row in Path("/proc/net/unix").read_text().splitlines()]
    return any(row[-1] == str(socket) and row[3] == listening_flags for row in rows)
