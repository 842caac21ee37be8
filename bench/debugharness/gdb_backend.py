"""Implements the interface with gdb's Python API, and adds gdb-only operations."""

import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import gdb

from .emulation import find_emulator
from .gdb_values import GdbValue, GdbVariable, translate_errors
from .interface import CommandError
from .values import Scalar

_SETTINGS = [
    "confirm off",
    "debuginfod enabled off",
    "auto-load off",
    "auto-solib-add off",
]


class _Breakpoint(gdb.Breakpoint):  # type: ignore[misc]
    """Unlike an instance of the base class, accepts a `stop` attribute."""


class GdbBreakpoint:
    def __init__(self, breakpoint: Any) -> None:
        self._breakpoint = breakpoint

    def get_hit_count(self) -> int:
        return int(self._breakpoint.hit_count)

    def set_enabled(self, is_enabled: bool) -> None:
        self._breakpoint.enabled = is_enabled

    def delete(self) -> None:
        self._breakpoint.delete()


@dataclass(frozen=True)
class GdbFrame:
    """Two instances are equal if they are the same activation."""

    _frame: Any

    def get_function_name(self) -> str:
        return self._frame.name() or "??"

    @translate_errors
    def get_line(self) -> int:
        return int(self._frame.find_sal().line)

    def is_valid(self) -> bool:
        """Returns False once the program has left this frame."""
        return bool(self._frame.is_valid())

    def is_inlined(self) -> bool:
        return bool(self._frame.type() == gdb.INLINE_FRAME)

    def get_subprogram_name(self) -> str | None:
        """Returns the function's name in the debug info, or None if it has none."""
        function = self._frame.function()
        return function.name if function else None

    def evaluate_expression(self, expression: str) -> list[Scalar]:
        self._frame.select()
        try:
            return _evaluate_expression(expression).flatten()
        except CommandError as error:
            if "optimized out" in str(error):
                return [None]
            raise

    def iterate_variables(self) -> Iterator[GdbVariable]:
        """Yields the parameters and locals that are in scope, innermost first."""
        # gdb evaluates array bounds and implicit pointers in the selected frame.
        self._frame.select()
        block = self._frame.block()
        while not block.is_static:
            for symbol in block:
                if symbol.is_argument or symbol.is_variable:
                    yield GdbVariable(symbol, self._frame)
            if block.function:
                break
            block = block.superblock

    def find_variable(self, name: str) -> GdbVariable | None:
        symbol = gdb.lookup_symbol(name, self._frame.block())[0]
        return None if symbol is None else GdbVariable(symbol, self._frame)


class GdbDebugger:
    """Can start another program after the previous one has ended or been killed."""

    def __init__(self) -> None:
        for setting in _SETTINGS:
            self.run_command(f"set {setting}")

    @translate_errors
    def run_command(self, command: str) -> None:
        gdb.execute(command, to_string=True)

    def start_program(
        self,
        program: str,
        arguments: Sequence[str] = (),
        environment: Mapping[str, str] = {},
    ) -> None:
        self.run_command(f'file "{program}"')
        if emulator := find_emulator(program):
            self.run_command(f"set sysroot {emulator.sysroot}")
            with emulator.serve_program([program, *arguments], environment) as socket:
                self.run_command(f"target remote {socket}")
            return
        for name, value in environment.items():
            self.run_command(f"set environment {name} {value}")
        # The shell slows the start, but gdb needs it to unquote the arguments.
        self.run_command(f"set startup-with-shell {'on' if arguments else 'off'}")
        self.run_command(f"set args {shlex.join(arguments)}")
        self.run_command("starti")

    def is_running(self) -> bool:
        return bool(gdb.selected_inferior().pid)

    def resume_program(self) -> bool:
        self.run_command("continue")
        return self.is_running()

    def kill_program(self) -> None:
        if self.is_running():
            self.run_command("kill")

    def evaluate_integer(self, expression: str) -> int:
        """Evaluates `expression` in the selected frame. It must be available."""
        return int(_evaluate_expression(f"(long)({expression})"))

    def get_symbol_address(self, name: str) -> int:
        return int(_evaluate_expression(f"(unsigned long)&{name}"))

    def get_global_extents(self) -> dict[str, tuple[int, int]]:
        """Returns the address and size of each in-memory global of main()'s file."""
        source = gdb.lookup_global_symbol("main").symtab
        return {
            symbol.name: (int(address), symbol.type.sizeof)
            for symbol in [*source.global_block(), *source.static_block()]
            if symbol.is_variable and (address := symbol.value().address) is not None
        }

    def get_architecture_name(self) -> str:
        return str(gdb.newest_frame().architecture().name())

    def disassemble_instruction(self, address: int) -> str:
        return str(gdb.newest_frame().architecture().disassemble(address)[0]["asm"])

    def write_register(self, name: str, value: int) -> None:
        """Sets the register `name` of the innermost frame."""
        gdb.newest_frame().select()
        _evaluate_expression(f"${name} = {value}")

    def break_at_address(self, address: int) -> GdbBreakpoint:
        return GdbBreakpoint(gdb.Breakpoint(f"*{address:#x}"))

    def break_at_line(
        self, source: str, line: int, condition: Callable[[], bool] | None = None
    ) -> GdbBreakpoint:
        """Calls `condition` at each hit, and stops only if it returns True.

        `condition` may read memory, but must not change breakpoints or select frames.
        """
        breakpoint = _Breakpoint(source=source, line=line)
        if condition:
            breakpoint.stop = condition
        return GdbBreakpoint(breakpoint)

    def has_breakpoint_location(self, line: int) -> bool:
        """Returns whether `line` of main()'s file has an is_stmt line table row."""
        return bool(gdb.lookup_global_symbol("main").symtab.linetable().line(line))

    def enter_inlined_frames(self) -> None:
        frame = gdb.newest_frame()
        if frame.function() is None:
            return
        # While gdb hides a frame, `step` shows it and executes no instruction.
        innermost_depth = _get_block_depth(gdb.block_for_pc(int(frame.pc())))
        while _get_block_depth(gdb.newest_frame().block()) < innermost_depth:
            self.run_command("step")

    @translate_errors
    def get_innermost_frame(self) -> GdbFrame:
        return GdbFrame(gdb.newest_frame())

    def iterate_frames(self) -> Iterator[GdbFrame]:
        frame = gdb.newest_frame()
        while frame is not None:
            yield GdbFrame(frame)
            frame = frame.older()


@translate_errors
def _evaluate_expression(expression: str) -> GdbValue:
    return GdbValue(gdb.parse_and_eval(expression))


def _get_block_depth(block: Any) -> int:
    return 0 if block is None else 1 + _get_block_depth(block.superblock)
