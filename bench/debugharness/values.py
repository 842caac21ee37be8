"""Values of the debugged program, in a form that is the same for both debuggers."""

import ctypes
from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import Enum, auto

#: A scalar as the debugger shows it, or None if it is unavailable.
Scalar = int | float | str | None


class Kind(Enum):
    """The category of a value's type. ARRAY includes vectors."""

    ARRAY = auto()
    STRUCT = auto()
    UNION = auto()
    POINTER = auto()
    REFERENCE = auto()
    FLOAT = auto()
    #: Includes characters, booleans and enumerations.
    INTEGER = auto()


class Value(ABC):
    @abstractmethod
    def get_kind(self) -> Kind:
        """Returns the category of the type, with typedefs removed."""

    @abstractmethod
    def is_available(self) -> bool:
        """Returns False if the value is optimized out."""

    @abstractmethod
    def get_children(self) -> Sequence["Value"]:
        """Returns the elements or non-static members of an aggregate."""

    @abstractmethod
    def dereference(self) -> "Value":
        """Returns the target of a pointer or a reference."""

    @abstractmethod
    def read_scalar(self) -> Scalar:
        """Reads a value that is neither an aggregate nor a reference."""

    def flatten(self) -> list[Scalar]:
        """Returns all scalars in declaration order, and follows references."""
        match self.get_kind():
            case Kind.REFERENCE:
                return self.dereference().flatten() if self.is_available() else [None]
            case Kind.ARRAY | Kind.STRUCT | Kind.UNION:
                children = self.get_children()
                return [scalar for child in children for scalar in child.flatten()]
        return [self.read_scalar()]


def shorten_float(value: float, size: int) -> float:
    """Drops the digits that a float of `size` bytes gains as a double."""
    if size != 4:
        return value
    # Digits that were rounded already would round differently a second time.
    value = ctypes.c_float(value).value
    for digit_count in range(1, 10):
        rounded = float(f"{value:.{digit_count}g}")
        if ctypes.c_float(rounded).value == value:
            return rounded
    return value
