"""The operations that both gdb and lldb provide."""

from collections.abc import Iterator
from typing import Protocol

from .values import Scalar


class CommandError(Exception):
    """The debugger reported an error for a command, an expression or a value."""


class Breakpoint(Protocol):
    def get_hit_count(self) -> int:
        """Returns how often this breakpoint has stopped the program."""


class Frame(Protocol):
    """A concrete, inlined or tail-call frame."""

    def get_function_name(self) -> str:
        """Returns the name of the frame's function, or `??`."""

    def get_line(self) -> int:
        """Returns the frame's current source line."""

    def evaluate_expression(self, expression: str) -> list[Scalar]:
        """Returns the flattened value of `expression`, or raises CommandError."""


class Debugger(Protocol):
    def start_program(self, program: str) -> None:
        """Stops `program` at its first instruction, under qemu-user if necessary."""

    def resume_program(self) -> bool:
        """Runs to the next stop, and returns False if the program ends instead."""

    def get_symbol_address(self, name: str) -> int:
        """Returns the load address of the executable's symbol `name`."""

    def break_at_address(self, address: int) -> Breakpoint:
        """Returns a new breakpoint on the instruction at `address`."""

    def break_at_line(self, source: str, line: int) -> Breakpoint:
        """Returns a new breakpoint on `line` of the file named `source`."""

    def enter_inlined_frames(self) -> None:
        """Shows the inlined frames that start at the current instruction."""

    def iterate_frames(self) -> Iterator[Frame]:
        """Yields the backtrace, innermost frame first."""
