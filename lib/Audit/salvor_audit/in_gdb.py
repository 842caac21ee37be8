"""BaseDebugger on gdb's Python API."""

from collections.abc import Iterator
from typing import Any, Optional

import gdb

from . import BaseDebugger, Event, Frame, Part

_SETTINGS = [
    "set confirm off",
    "set host-charset UTF-8",
    # Each breakpoint would search the C library's debug info, if it is installed.
    "set debug-file-directory",
    "set breakpoint always-inserted on",
    "set disable-randomization off",
    "set print frame-arguments none",
    "set print frame-info short-location",
    "handle all nostop noprint pass",
    "handle SIGINT nostop noprint pass",
    "catch exec",
]

_REFERENCES = (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF)
_KINDS = {
    gdb.TYPE_CODE_INT: "integer",
    gdb.TYPE_CODE_ENUM: "integer",
    gdb.TYPE_CODE_BOOL: "integer",
    gdb.TYPE_CODE_CHAR: "integer",
    gdb.TYPE_CODE_FLT: "float",
    gdb.TYPE_CODE_PTR: "pointer",
    **dict.fromkeys(_REFERENCES, "pointer"),
}

#: What reading a value raises if its place is unknown or cannot be read.
_UNAVAILABLE = (gdb.error, RuntimeError)


def _text(value: Any, kind: Any) -> Optional[str]:
    if value.is_optimized_out:
        return None
    if kind.code == gdb.TYPE_CODE_FLT:
        return repr(float(value))
    if _KINDS[kind.code] == "integer" and kind.sizeof <= 8 and int(value):
        return str(int(value))
    # Only the text tells zero from a piece that is absent or an implicit pointer.
    word = value.format_string(format="x", raw=True, deref_refs=False, symbols=False)
    if "<" in word:
        is_implicit = "synthetic" in word and _KINDS[kind.code] == "pointer"
        return "implicit" if is_implicit else None
    return str(int(word.lstrip("@"), 16))


def _members(kind: Any) -> Iterator[tuple[str, Any, Any, int, int]]:
    """Yields the name, subscript, type, first bit and bit-field width of each."""
    if kind.code == gdb.TYPE_CODE_ARRAY:
        element = kind.target()
        for index in range(kind.sizeof // (element.sizeof or 1)):
            yield f"[{index}]", index, element, 8 * index * element.sizeof, 0
    elif kind.code == gdb.TYPE_CODE_STRUCT:
        for field in kind.fields():
            # Static members and virtual bases have no position.
            if getattr(field, "bitpos", None) is not None and not field.artificial:
                is_named = field.name and not field.is_base_class
                name = f".{field.name}" if is_named else ""
                yield name, field, field.type, field.bitpos, field.bitsize


def _parts(value: Any, kind: Any, path: str, first: int, bits: int) -> Iterator[Part]:
    """`value` is None if it cannot be read."""
    kind = kind.strip_typedefs()
    if kind.code in _KINDS:
        try:
            text = None if value is None else _text(value, kind)
        except _UNAVAILABLE:
            text = None
        yield path, _KINDS[kind.code], first, bits or 8 * kind.sizeof, text
    for name, subscript, member_kind, offset, width in _members(kind):
        try:
            member = None if value is None else value[subscript]
        except _UNAVAILABLE:
            member = None
        yield from _parts(member, member_kind, path + name, first + offset, width)


def _symbols(frame: Any) -> Iterator[Any]:
    """Yields the parameters and automatic variables that are in scope."""
    try:
        block = frame.block()
    except RuntimeError:
        return
    while block is not None and not block.is_static:
        for symbol in block:
            is_local = symbol.is_variable or symbol.is_constant or symbol.is_argument
            if is_local and symbol.addr_class != gdb.SYMBOL_LOC_STATIC:
                yield symbol
        block = None if block.function else block.superblock


def _is_for_line(place: Any, line: int) -> bool:
    """gdb moves a breakpoint past a prologue, and from a line that has no code."""
    if place.source and place.source[1] == line:
        return True
    block: Any = gdb.block_for_pc(place.address)
    while block is not None and not block.superblock.is_static:
        block = block.superblock
    return block is not None and gdb.find_pc_line(block.start).line == line


class Debugger(BaseDebugger):
    """See BaseDebugger."""

    def __init__(self) -> None:
        super().__init__()
        self._numbers: dict[int, int] = {}
        self._stops: list[Any] = []
        gdb.events.stop.connect(self._stops.append)

    def start(self, _: list[str], changes: dict[str, Optional[str]]) -> None:
        """gdb has the program and its arguments from its own command line."""
        for setting in _SETTINGS:
            gdb.execute(setting)
        for name, value in changes.items():
            gdb.execute(
                f"unset environment {name}"
                if value is None
                else f"set environment {name}={value}"
            )
        gdb.execute("run")

    def break_at(self, number: int, file: str, line: int) -> None:
        point: Any = gdb.Breakpoint(source=file, line=line)
        if any(_is_for_line(place, line) for place in point.locations):
            point.silent = True
            self._numbers[point.number] = number
        else:
            point.delete()

    def proceed(self) -> Optional[Event]:
        self._stops.clear()
        gdb.execute("continue", to_string=True)
        program = gdb.selected_inferior()
        if not program.pid or not self._stops:
            return None
        hits = []
        for point in getattr(self._stops[-1], "breakpoints", ()):
            if point.is_valid() and point.number in self._numbers:
                hits.append(self._numbers[point.number])
                point.delete()
        is_trap = not hasattr(self._stops[-1], "breakpoints")
        return hits, is_trap, len(program.threads()) > 1

    def jump(self, address: int) -> int:
        before = int(gdb.newest_frame().pc())
        gdb.parse_and_eval(f"$pc = {address}")
        return before

    def walk(self) -> Iterator[tuple[Any, bool]]:
        frame: Any = gdb.newest_frame()
        while frame is not None:
            yield frame, frame.type() == gdb.INLINE_FRAME
            try:
                frame = frame.older()
            except gdb.error:
                return

    def describe(self, frame: Any) -> Frame:
        place, function = frame.find_sal(), frame.function()
        path = place.symtab.fullname() if place.symtab else ""
        return function.name if function else "", path, place.line, frame.pc()

    def variables(
        self, frame: Any, most_bytes: int
    ) -> Iterator[tuple[str, int, Iterator[Part]]]:
        for symbol in _symbols(frame):
            line = 0 if symbol.is_argument else symbol.line
            if (symbol.is_argument or line) and symbol.type.sizeof <= most_bytes:
                try:
                    value = symbol.value(frame)
                except _UNAVAILABLE:
                    value = None
                yield symbol.name, line, _parts(value, symbol.type, "", 0, 0)
