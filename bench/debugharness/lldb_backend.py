"""Implements the interface with lldb's Python API."""

from collections.abc import Iterator
from typing import Any

import lldb

from .emulation import find_emulator
from .interface import CommandError
from .values import Kind, Scalar, Value, shorten_float

_SETTINGS = [
    "symbols.enable-external-lookup false",
    "target.preload-symbols false",
    # Containers often forbid disabling ASLR, and lldb then fails to launch.
    "target.disable-aslr false",
]


class LldbValue(Value):
    def __init__(self, value: Any) -> None:
        self._value = value
        self._type = value.GetType().GetCanonicalType()

    def get_kind(self) -> Kind:
        flags = self._type.GetTypeFlags()
        if self._type.IsReferenceType():
            return Kind.REFERENCE
        if flags & (lldb.eTypeIsArray | lldb.eTypeIsVector):
            return Kind.ARRAY
        if flags & (lldb.eTypeIsStructUnion | lldb.eTypeIsClass):
            is_union = self._type.GetTypeClass() == lldb.eTypeClassUnion
            return Kind.UNION if is_union else Kind.STRUCT
        if flags & lldb.eTypeIsFloat:
            return Kind.FLOAT
        return Kind.POINTER if self._type.IsPointerType() else Kind.INTEGER

    def is_available(self) -> bool:
        return not self._value.GetError().Fail()

    def get_children(self) -> list["LldbValue"]:
        return [LldbValue(child) for child in self._value.GetNonSyntheticValue()]

    def dereference(self) -> "LldbValue":
        return LldbValue(self._value.Dereference())

    def read_scalar(self) -> Scalar:
        text: str | None = self._value.GetValue()
        if text is None:
            return None
        if self.get_kind() is Kind.FLOAT:
            return shorten_float(float(text), self._type.GetByteSize())
        if self.get_kind() is Kind.POINTER:
            target_name = self._type.GetPointeeType().GetUnqualifiedType().GetName()
            return (target_name == "char" and self._value.GetSummary()) or int(text, 0)
        if text.startswith(("'", "U+", "0x")):
            is_signed = bool(self._type.GetTypeFlags() & lldb.eTypeIsSigned)
            # lldb prints these bytes, but its integer accessors read a whole register.
            data = bytes(self._value.GetData().uint8s)
            return int.from_bytes(data, "little", signed=is_signed)
        return int(text) if text.lstrip("-").isdigit() else text

    def flatten(self) -> list[Scalar]:
        # Unlike in gdb, an unavailable aggregate has no readable members.
        return super().flatten() if self.is_available() else [None]


class LldbBreakpoint:
    def __init__(self, breakpoint: Any) -> None:
        self._breakpoint = breakpoint

    def get_hit_count(self) -> int:
        return int(self._breakpoint.GetHitCount())


class LldbFrame:
    def __init__(self, frame: Any) -> None:
        self._frame = frame

    def get_function_name(self) -> str:
        return self._frame.GetFunctionName() or "??"

    def get_line(self) -> int:
        return int(self._frame.GetLineEntry().GetLine())

    def evaluate_expression(self, expression: str) -> list[Scalar]:
        # As `print` does, read a plain variable without compiling an expression.
        value = self._frame.FindVariable(expression)
        if not value.IsValid():
            value = self._frame.EvaluateExpression(expression)
            # Only the message distinguishes a compile error from an unavailable value.
            message = value.GetError().GetCString() or ""
            if "<user expression" in message:
                raise CommandError(" ".join(message.split()))
        return LldbValue(value).flatten()


class LldbDebugger:
    def __init__(self) -> None:
        self._debugger = lldb.SBDebugger.Create()
        self._debugger.SetAsync(False)
        for setting in _SETTINGS:
            self._debugger.HandleCommand(f"settings set {setting}")

    def start_program(self, program: str) -> None:
        self._target = self._debugger.CreateTarget(program)
        error = lldb.SBError()
        if emulator := find_emulator(program):
            listener = self._debugger.GetListener()
            with emulator.serve_program([program]) as socket:
                url = f"unix-connect://{socket}"
                self._process = self._target.ConnectRemote(listener, url, None, error)
        else:
            launch_info = self._target.GetLaunchInfo()
            launch_info.SetLaunchFlags(lldb.eLaunchFlagStopAtEntry)
            self._process = self._target.Launch(launch_info, error)
        if error.Fail():
            raise CommandError(error.GetCString())

    def resume_program(self) -> bool:
        self._process.Continue()
        reason = self._process.GetSelectedThread().GetStopReason()
        return bool(reason == lldb.eStopReasonBreakpoint)

    def get_symbol_address(self, name: str) -> int:
        symbol = self._target.GetModuleAtIndex(0).FindSymbol(name)
        return int(symbol.GetStartAddress().GetLoadAddress(self._target))

    def break_at_address(self, address: int) -> LldbBreakpoint:
        return LldbBreakpoint(self._target.BreakpointCreateByAddress(address))

    def break_at_line(self, source: str, line: int) -> LldbBreakpoint:
        return LldbBreakpoint(self._target.BreakpointCreateByLocation(source, line))

    def enter_inlined_frames(self) -> None:
        """lldb hides no frame at an address breakpoint."""

    def iterate_frames(self) -> Iterator[LldbFrame]:
        return map(LldbFrame, self._process.GetSelectedThread())
