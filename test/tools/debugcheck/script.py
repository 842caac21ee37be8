"""Parses the MARK, STOP and EXPECT comments of a test."""

import re
from dataclasses import dataclass, field
from typing import Union

#: "call", "inside", or the number of a marked line.
Trigger = Union[str, int]

_DIRECTIVE = re.compile(r"// *(STOP|EXPECT)(?:-(\w+))?:(.*)")
_MARK = re.compile(r"// *MARK: *(\w+)")
_STOP = re.compile(r"(call|inside|@\w+)(?: +([1-9]\d*))?")
_EXPECT = re.compile(r"(?:up (\d+): *)?(.+?) is (.+?)( or unavailable)?")


class ScriptError(Exception):
    """A test's comments are malformed."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


@dataclass(frozen=True)
class Expectation:
    """What an expression should be, `frame` frames above a stop."""

    line: int
    frame: int
    expression: str
    value: str
    may_be_unavailable: bool


@dataclass
class Stop:
    """The `hit`-th time that the program reaches `trigger`."""

    line: int
    trigger: Trigger
    hit: int
    expectations: list[Expectation] = field(default_factory=list)


class _Parser:
    def __init__(self, text: str) -> None:
        self._lines = list(enumerate(text.splitlines(), start=1))
        self._marks: dict[str, int] = {}
        for line, content in self._lines:
            for name in _MARK.findall(content):
                if self._marks.setdefault(name, line) != line:
                    raise ScriptError(line, f"a second mark named '{name}'")

    def _marked_line(self, line: int, reference: str) -> int:
        if reference[1:] not in self._marks:
            raise ScriptError(line, f"no mark named '{reference[1:]}'")
        return self._marks[reference[1:]]

    def _stop(self, line: int, text: str) -> Stop:
        match = _STOP.fullmatch(text)
        if not match:
            raise ScriptError(line, "expected 'call N', 'inside N' or '@MARK N'")
        where = match[1]
        trigger: Trigger = self._marked_line(line, where) if where[0] == "@" else where
        return Stop(line, trigger, int(match[2] or 1))

    def _expectation(self, line: int, text: str) -> Expectation:
        match = _EXPECT.fullmatch(text)
        if not match:
            raise ScriptError(line, "expected '[up N:] EXPRESSION is VALUE'")
        frame, expression, value, lenient = match.groups()
        if value[0] == "@":
            value = str(self._marked_line(line, value))
        return Expectation(line, int(frame or 0), expression, value, bool(lenient))

    def parse(self, debugger: str) -> list[Stop]:
        stops: list[Stop] = []
        for line, content in self._lines:
            match = _DIRECTIVE.search(content)
            if not match:
                continue
            keyword, only, text = match[1], match[2], match[3].strip()
            if only and (keyword == "STOP" or only not in ("GDB", "LLDB")):
                raise ScriptError(line, f"unknown directive '{keyword}-{only}'")
            if keyword == "STOP":
                stops.append(self._stop(line, text))
            elif not stops:
                raise ScriptError(line, "an expectation before the first stop")
            elif only in (None, debugger.upper()):
                stops[-1].expectations.append(self._expectation(line, text))
        if not any(stop.expectations for stop in stops):
            raise ScriptError(1, f"no expectation for {debugger}")
        return stops


def parse(text: str, debugger: str) -> list[Stop]:
    """Returns a test's stops, with the expectations that apply to `debugger`."""
    return _Parser(text).parse(debugger)
