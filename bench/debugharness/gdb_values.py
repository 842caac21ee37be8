"""Reads variables and values through gdb's Python API."""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple, ParamSpec, TypeVar

import gdb

from .interface import CommandError
from .values import Kind, Scalar, Value, shorten_float

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")

_KINDS = {
    gdb.TYPE_CODE_ARRAY: Kind.ARRAY,
    gdb.TYPE_CODE_STRUCT: Kind.STRUCT,
    gdb.TYPE_CODE_UNION: Kind.UNION,
    gdb.TYPE_CODE_PTR: Kind.POINTER,
    gdb.TYPE_CODE_REF: Kind.REFERENCE,
    gdb.TYPE_CODE_RVALUE_REF: Kind.REFERENCE,
    gdb.TYPE_CODE_FLT: Kind.FLOAT,
}


def translate_errors(
    function: Callable[_Parameters, _Result]
) -> Callable[_Parameters, _Result]:
    """Makes `function` raise CommandError instead of gdb.error."""

    @functools.wraps(function)
    def call_function(*args: _Parameters.args, **kwargs: _Parameters.kwargs) -> _Result:
        try:
            return function(*args, **kwargs)
        except gdb.error as error:
            raise CommandError(str(error)) from None

    return call_function


class Field(NamedTuple):
    """A base class or a non-static data member."""

    name: str | None
    is_base_class: bool
    is_artificial: bool
    gdb_field: Any


class GdbValue(Value):
    """gdb fetches values lazily, so any access may raise CommandError."""

    def __init__(self, value: Any) -> None:
        self._value = value
        self._type = value.type.strip_typedefs()

    @translate_errors
    def __getitem__(self, key: int | str | Field) -> "GdbValue":
        """Returns an element of an array or a pointer, or a member."""
        return GdbValue(self._value[key.gdb_field if isinstance(key, Field) else key])

    @translate_errors
    def __int__(self) -> int:
        return int(self._value)

    def get_kind(self) -> Kind:
        return _KINDS.get(self._type.code, Kind.INTEGER)

    def get_template_name(self) -> str:
        """Returns the qualified name of the class, without template arguments."""
        return str(self._type.tag or "").partition("<")[0]

    def get_size(self) -> int:
        return int(self._type.sizeof)

    def get_element_size(self) -> int:
        """Returns the size of an array's element or a pointer's target."""
        return int(self._type.target().sizeof)

    def get_fields(self) -> list[Field]:
        # A static member has no offset.
        return [
            Field(field.name, field.is_base_class, field.artificial, field)
            for field in self._type.fields()
            if hasattr(field, "bitpos")
        ]

    def get_children(self) -> list["GdbValue"]:
        if self.get_kind() is not Kind.ARRAY:
            return [self[field] for field in self.get_fields()]
        low, high = self._type.range()
        return [self[index] for index in range(low, high + 1)]

    @translate_errors
    def is_available(self) -> bool:
        return not self._value.is_optimized_out

    def require_available(self) -> "GdbValue":
        """Returns this value, or raises gdb's error for an unavailable one."""
        if not self.is_available():
            raise CommandError("value has been optimized out")
        return self

    @translate_errors
    def dereference(self) -> "GdbValue":
        return GdbValue(self._value.referenced_value())

    @translate_errors
    def cast_to_template_argument(self, owner: "GdbValue", index: int) -> "GdbValue":
        """Reinterprets this object as template argument `index` of `owner`'s class."""
        pointer_type = owner._type.template_argument(index).pointer()
        return GdbValue(self._value.address.cast(pointer_type).dereference())

    @translate_errors
    def format_text(self) -> str:
        """Returns the text that `print` shows."""
        return str(self._value.format_string())

    @translate_errors
    def format_address(self) -> str | None:
        """Returns a pointer or a reference in hex, or None for an implicit pointer."""
        text: str = self._value.format_string(format="x", deref_refs=False)
        return None if "synthetic" in text else text

    @translate_errors
    def read_scalar(self) -> Scalar:
        # gdb also uses this text for the missing end of a value in pieces.
        if not self.is_available() or "<synthetic pointer>" in self.format_text():
            return None
        if self.get_kind() is Kind.FLOAT:
            return shorten_float(float(self._value), self.get_size())
        if self.get_kind() is Kind.POINTER:
            is_string = self._type.target().unqualified().name == "char" and int(self)
            return f'"{self._value.string()}"' if is_string else int(self)
        # An integer wider than 64 bits is available only as text. The text of a
        # character is its number followed by its literal.
        token = self.format_text().split()[0]
        return int(token) if token.lstrip("-").isdigit() else token.split("::")[-1]


class GdbVariable:
    """A parameter or a local variable in one frame."""

    def __init__(self, symbol: Any, frame: Any) -> None:
        self._symbol = symbol
        self._frame = frame
        self.name: str = symbol.name
        self.declaration_line: int = symbol.line
        self.is_parameter: bool = symbol.is_argument

    def has_dynamic_type(self) -> bool:
        return bool(self._symbol.type.dynamic)

    @translate_errors
    def read_value(self) -> GdbValue:
        return GdbValue(self._symbol.value(self._frame))
