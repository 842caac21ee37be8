"""The part of `salvor audit` that runs inside a debugger.

It only reports what the debugger shows. Debugger.h describes the requests, which
are the methods of a `Debugger` class.
"""

import json
import os
import socket
from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import islice
from typing import Any, Optional

#: The breakpoints that were hit, whether a trap stopped the program, and whether
#: it has several threads.
Event = tuple[list[int], bool, bool]

#: Function, path, line and address.
Frame = tuple[str, str, int, int]

#: The way to a part of a variable, its kind, first bit and bits, and its text.
Part = tuple[str, str, int, int, Optional[str]]


class BaseDebugger(ABC):
    """What is the same for both debuggers."""

    def __init__(self) -> None:
        self._frames: list[Any] = []
        self._trap: Optional[int] = None

    @abstractmethod
    def proceed(self) -> Optional[Event]:
        """Runs to the next stop. Returns nothing if the program has ended."""

    @abstractmethod
    def jump(self, address: int) -> int:
        """Sets the program counter, and returns what it was."""

    @abstractmethod
    def walk(self) -> Iterator[tuple[Any, bool]]:
        """Yields each frame from the innermost, and whether it is inlined."""

    @abstractmethod
    def describe(self, frame: Any) -> Frame:
        """Returns what a backtrace prints for the frame."""

    @abstractmethod
    def variables(
        self, frame: Any, most_bytes: int
    ) -> Iterator[tuple[str, int, Iterator[Part]]]:
        """Yields name, declaring line or 0 for a parameter, and parts."""

    def resume(self) -> Optional[Event]:
        if self._trap is not None:
            self.jump(self._trap)
            self._trap = None
        return self.proceed()

    def _take_function(self, frames: Iterator[tuple[Any, bool]]) -> list[Any]:
        taken = []
        for frame, is_inlined in frames:
            taken.append(frame)
            if not is_inlined:
                break
        return taken

    def innermost_frames(self) -> list[Frame]:
        self._frames = self._take_function(self.walk())
        return [self.describe(frame) for frame in self._frames]

    def callers(self, callee: int, limit: int) -> list[Frame]:
        self._trap = self.jump(callee)
        frames = self.walk()
        self._take_function(frames)
        self._frames = [frame for frame, _ in islice(frames, limit)]
        return [self.describe(frame) for frame in self._frames]

    def read(self, index: int, most_bytes: int) -> list[tuple[Any, ...]]:
        return [
            (name, line, *part)
            for name, line, parts in self.variables(self._frames[index], most_bytes)
            for part in parts
        ]


def serve(debugger: BaseDebugger, descriptor: int) -> None:
    """Answers each line of JSON on the socket with another."""
    os.set_inheritable(descriptor, False)
    with socket.socket(fileno=descriptor) as channel:
        for line in channel.makefile("rb"):
            method, *arguments = json.loads(line)
            answer = getattr(debugger, method)(*arguments)
            channel.sendall(json.dumps(answer).encode() + b"\n")
