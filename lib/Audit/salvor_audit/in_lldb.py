"""BaseDebugger on lldb's Python API."""

import os
import signal
import struct
from collections.abc import Iterator
from typing import Any, Optional

import lldb

from . import BaseDebugger, Event, Frame, Part

_SETTINGS = [
    "symbols.enable-external-lookup false",
    "target.preload-symbols false",
    "target.disable-aslr false",
    # The members are what counts, and a formatter can crash on GCC's types.
    "target.enable-synthetic-value false",
    "target.move-to-nearest-code false",
]

_POINTER = lldb.eTypeIsPointer | lldb.eTypeIsReference
_INTEGER = lldb.eTypeIsInteger | lldb.eTypeIsEnumeration
_SEQUENCE = lldb.eTypeIsArray | lldb.eTypeIsVector
_RECORDS = (lldb.eTypeClassStruct, lldb.eTypeClassClass)
_FLOAT_FORMATS = {4: "f", 8: "d"}


def _kind(kind: Any) -> Optional[str]:
    flags = kind.GetTypeFlags()
    if flags & (_SEQUENCE | lldb.eTypeIsComplex | lldb.eTypeIsMember):
        return None
    if flags & _POINTER:
        return "pointer"
    if flags & lldb.eTypeIsFloat:
        return "float"
    return "integer" if flags & _INTEGER else None


def _text(value: Any, kind: Any, bit_field: int) -> Optional[str]:
    if not value.IsValid() or value.GetError().Fail() or value.GetValue() is None:
        return None
    is_signed = bool(kind.GetTypeFlags() & lldb.eTypeIsSigned)
    if bit_field:
        read = value.GetValueAsSigned if is_signed else value.GetValueAsUnsigned
        return str(read())
    # What lldb prints is these bytes. Its number can have the whole register.
    size = kind.GetByteSize()
    shown = value.GetData().ReadRawData(lldb.SBError(), 0, size)
    if shown is None:
        return None
    if _kind(kind) != "float":
        return str(int.from_bytes(shown, "little", signed=is_signed))
    if size in _FLOAT_FORMATS:
        return repr(struct.unpack(_FLOAT_FORMATS[size], shown)[0])
    return str(value.GetValue())


def _members(value: Any, kind: Any) -> Iterator[tuple[str, Any, Any, int, int]]:
    """Yields the name, value, type, first bit and bit-field width of each."""
    if kind.GetTypeFlags() & _SEQUENCE:
        element = kind.GetArrayElementType() or kind.GetVectorElementType()
        size = element.GetByteSize()
        for index in range(kind.GetByteSize() // size if size else 0):
            child = value.GetChildAtIndex(index)
            yield f"[{index}]", child, element, 8 * index * size, 0
    elif kind.GetTypeClass() in _RECORDS and not kind.GetNumberOfVirtualBaseClasses():
        # A value finds the members of its bases and of unnamed members by name.
        for field in [*kind.get_bases_array(), *kind.get_fields_array()]:
            is_named = field.GetName() and field.GetName() != field.GetType().GetName()
            yield (
                f".{field.GetName()}" if is_named else "",
                value.GetChildMemberWithName(field.GetName()) if is_named else value,
                field.GetType(),
                field.GetOffsetInBits(),
                field.GetBitfieldSizeInBits(),
            )


def _parts(value: Any, kind: Any, path: str, first: int, bits: int) -> Iterator[Part]:
    kind = kind.GetCanonicalType()
    if name := _kind(kind):
        text = _text(value, kind, bits)
        yield path, name, first, bits or 8 * kind.GetByteSize(), text
        return
    for name, member, member_kind, offset, width in _members(value, kind):
        yield from _parts(member, member_kind, path + name, first + offset, width)


def _values(frame: Any) -> Iterator[Any]:
    """Yields the parameters and automatic variables that are in scope."""
    block = frame.GetBlock()
    while block.IsValid():
        yield from block.GetVariables(frame, True, True, False, lldb.eNoDynamicValues)
        block = lldb.SBBlock() if block.IsInlined() else block.GetParent()


class Debugger(BaseDebugger):
    """See BaseDebugger."""

    def __init__(self) -> None:
        super().__init__()
        self._numbers: dict[int, int] = {}
        self._debugger = lldb.SBDebugger.Create()
        self._debugger.SetAsync(False)

    def start(self, command: list[str], changes: dict[str, Optional[str]]) -> None:
        for setting in _SETTINGS:
            self._debugger.HandleCommand(f"settings set {setting}")
        error = lldb.SBError()
        self._target = self._debugger.CreateTarget(command[0], None, None, False, error)
        launch = lldb.SBLaunchInfo(command[1:])
        launch.SetLaunchFlags(0)
        merged = dict([*os.environ.items(), *changes.items()])
        entries = [f"{key}={text}" for key, text in merged.items() if text is not None]
        launch.SetEnvironmentEntries(entries, False)
        if error.Success():
            self._process = self._target.Launch(launch, error)
        if error.Fail():
            raise RuntimeError(error.GetCString())
        signals = self._process.GetUnixSignals()
        for number in set(range(1, signal.NSIG)) - {signal.SIGTRAP, signal.SIGSTOP}:
            signals.SetShouldStop(number, False)
            signals.SetShouldNotify(number, False)
            signals.SetShouldSuppress(number, False)

    def break_at(self, number: int, file: str, line: int) -> None:
        point = self._target.BreakpointCreateByLocation(file, line)
        self._numbers[point.GetID()] = number

    def proceed(self) -> Optional[Event]:
        self._process.Continue()
        if self._process.GetState() != lldb.eStateStopped:
            return None
        # Several threads can stop at once, and the runtime's trap comes only once.
        threads = [t for t in self._process if t.GetStopReason() > lldb.eStopReasonNone]
        traps = [t for t in threads if t.GetStopReason() == lldb.eStopReasonSignal]
        if not threads:
            return None
        self._thread = (traps or threads)[0]
        hits = []
        if self._thread.GetStopReason() == lldb.eStopReasonBreakpoint:
            pairs = range(0, self._thread.GetStopReasonDataCount(), 2)
            for point in sorted(set(map(self._thread.GetStopReasonDataAtIndex, pairs))):
                hits.append(self._numbers[point])
                self._target.BreakpointDelete(point)
        return hits, bool(traps), self._process.GetNumThreads() > 1

    def jump(self, address: int) -> int:
        frame = self._thread.GetFrameAtIndex(0)
        before = int(frame.GetPC())
        frame.SetPC(address)
        return before

    def walk(self) -> Iterator[tuple[Any, bool]]:
        index = 0
        while (frame := self._thread.GetFrameAtIndex(index)).IsValid():
            yield frame, frame.IsInlined()
            index += 1

    def describe(self, frame: Any) -> Frame:
        place = frame.GetLineEntry()
        path = place.GetFileSpec().fullpath or ""
        return frame.GetFunctionName() or "", path, place.GetLine(), frame.GetPC()

    def variables(
        self, frame: Any, most_bytes: int
    ) -> Iterator[tuple[str, int, Iterator[Part]]]:
        for value in _values(frame):
            kind = value.GetType()
            is_parameter = value.GetValueType() == lldb.eValueTypeVariableArgument
            line = 0 if is_parameter else value.GetDeclaration().GetLine()
            if value.GetName() and (is_parameter or line):
                if kind.GetByteSize() <= most_bytes:
                    yield value.GetName(), line, _parts(value, kind, "", 0, 0)
