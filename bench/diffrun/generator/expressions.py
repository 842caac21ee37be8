"""Random expressions that are defined for all values of their variables."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Type:
    """An arithmetic type."""

    name: str
    width: int
    is_signed: bool = True
    is_float: bool = False


INT, LONG = Type("int", 32), Type("long", 64)
UNSIGNED, ULONG = Type("unsigned", 32, False), Type("unsigned long", 64, False)
UCHAR, SHORT = Type("unsigned char", 8, False), Type("short", 16)
BOOL = Type("bool", 1, False)
FLOAT, DOUBLE = Type("float", 32, is_float=True), Type("double", 64, is_float=True)
UINT128 = Type("unsigned __int128", 128, False)

NARROW = [Type("signed char", 8), UCHAR, SHORT, Type("unsigned short", 16, False)]
INTEGERS = [INT, INT, INT, LONG, LONG, UNSIGNED, ULONG, *NARROW]
TYPES = [*INTEGERS, *INTEGERS, BOOL, BOOL, FLOAT, FLOAT, DOUBLE, DOUBLE, UINT128]
#: The types of container elements and of parameters that are passed by address.
ELEMENT_TYPES = [*INTEGERS, DOUBLE]

BOUNDARY_VALUES = [0, 1, -1, 127, 128, 255, -128, 32767, 65535, 2**31 - 1, 1 - 2**31]
COMPARISONS = ["<", "<=", ">", ">=", "==", "!="]


@dataclass(frozen=True)
class Value:
    """An expression. As an integer, its magnitude is at most 2 ** bits."""

    text: str
    type: Type
    bits: int
    is_writable: bool = False
    is_addressable: bool = False
    #: Whether the value is always a valid index of the global array `table`.
    is_index: bool = False


def make_lvalue(text: str, kind: Type, is_addressable: bool = True) -> Value:
    """Returns an lvalue that may be assigned any value of its type."""
    return Value(text, kind, kind.width, True, is_addressable)


def cast_value(value: Value, kind: Type) -> Value:
    """Converts a value, with a guard if it is a float that might not fit."""
    if value.type == kind:
        return value
    text = value.text
    if value.type.is_float and not kind.is_float:
        guarded = f"({text} > -1e6 && {text} < 1e6 ? (int){text} : 0)"
        return cast_value(Value(guarded, INT, 20), kind)
    if value.type == UINT128 and kind.is_float:
        text = f"(long){text}"
    fits = value.bits < kind.width and (kind.is_signed or not value.type.is_signed)
    return Value(f"({kind.name}){text}", kind, value.bits if fits else kind.width)


def get_common_type(a: Value, b: Value) -> Type:
    """Returns the result of C's usual arithmetic conversions."""
    return max(INT, a.type, b.type, key=lambda t: (t.width, not t.is_signed))


class ExpressionGenerator(ABC):
    """Generates expressions without side effects over `values`."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng

    @property
    @abstractmethod
    def values(self) -> list[Value]:
        """The values in scope, in order of declaration."""

    def flip_coin(self, probability: float) -> bool:
        return self.rng.random() < probability

    def choose_recent(self, values: list[Value]) -> Value:
        """Returns one of `values`, with a bias toward the last."""
        return values[-1 - int(self.rng.random() ** 2 * len(values))]

    def make_constant(self) -> Value:
        small = self.flip_coin(0.8)
        number = self.rng.randint(-9, 20) if small else self.rng.choice(BOUNDARY_VALUES)
        text = f"({number})" if number < 0 else str(number)
        return Value(text, INT, number.bit_length())

    def make_leaf(self) -> Value:
        if not self.values or self.flip_coin(0.15):
            return self.make_constant()
        return self.choose_recent(self.values)

    def make_assignable(self, kind: Type, depth: int = 2) -> str:
        """Returns an expression that can be assigned to a variable of type `kind`."""
        return (self.make_real if kind.is_float else self.make_integer)(depth).text

    def make_exact(self, kind: Type, depth: int = 1) -> str:
        """Returns an expression whose type is exactly `kind`."""
        return f"({kind.name}){self.make_assignable(kind, depth)}"

    def make_operand(self, depth: int = 1) -> str:
        """Returns the text of an expression of any integer type."""
        return self.make_integer(depth).text

    def make_real(self, depth: int) -> Value:
        kind = self.rng.choice([FLOAT, DOUBLE])
        if depth == 0 or self.flip_coin(0.2):
            reals = [value for value in self.values if value.type.is_float]
            if reals and self.flip_coin(0.6):
                return self.choose_recent(reals)
            if self.flip_coin(0.4):
                return Value(self.rng.choice(["0.5f", "0.1", "3.0f", "1e3"]), kind, 64)
            return cast_value(self.make_leaf(), kind)
        a, b = self.make_real(depth - 1).text, self.make_real(depth - 1).text
        forms = [f"{a} {operator} {b}" for operator in "+-*+-*/"]
        forms += [f"-{a}", f"{a} < {b} ? {a} : {b}"]
        return Value(f"({self.rng.choice(forms)})", kind, 64)

    def make_integer(self, depth: int) -> Value:
        if depth == 0 or self.flip_coin(0.15):
            value = self.make_leaf()
            return cast_value(value, INT) if value.type.is_float else value
        forms: list[Callable[[Value, Value], Value]] = [self.make_arithmetic] * 5
        forms += [self.make_bitwise, self.make_shift, self.make_division] * 2
        forms += [self.make_select, self.make_unary, self.make_conversion]
        is_constant = self.flip_coin(0.4)
        second = self.make_constant() if is_constant else self.make_integer(depth - 1)
        return self.rng.choice(forms)(self.make_integer(depth - 1), second)

    def make_arithmetic(self, a: Value, b: Value) -> Value:
        operator = self.rng.choice("++--*")
        bits = a.bits + b.bits if operator == "*" else max(a.bits, b.bits) + 1
        kind = get_common_type(a, b)
        if kind.is_signed and bits >= kind.width - 1:
            if bits < LONG.width - 1 and self.flip_coin(0.4):
                kind = LONG
            else:
                kind = UNSIGNED if kind == INT else ULONG
            a = cast_value(a, kind)
        text = f"({a.text} {operator} {b.text})"
        return Value(text, kind, bits if kind.is_signed else kind.width)

    def make_bitwise(self, a: Value, b: Value) -> Value:
        kind = get_common_type(a, b)
        bits = max(a.bits, b.bits) + 1 if kind.is_signed else kind.width
        return Value(f"({a.text} {self.rng.choice('&&|^')} {b.text})", kind, bits)

    def make_shift(self, a: Value, b: Value) -> Value:
        kind = get_common_type(a, a)
        fixed = str(self.rng.choice([1, 2, 3, 4, 8, 16, kind.width - 1]))
        count = fixed if self.flip_coin(0.75) else f"(int)({b.text} & 15)"
        if self.flip_coin(0.6):
            return Value(f"({a.text} >> {count})", kind, a.bits)
        kind = {INT: UNSIGNED, LONG: ULONG}.get(kind, kind)
        return Value(f"({cast_value(a, kind).text} << {count})", kind, kind.width)

    def make_division(self, a: Value, b: Value) -> Value:
        fixed = str(self.rng.choice([2, 3, 4, 7, 10, 16, -3]))
        divisor = fixed if self.flip_coin(0.7) else f"((int)({b.text} & 7) + 1)"
        text = f"({a.text} {self.rng.choice('/%')} {divisor})"
        kind = get_common_type(a, a)
        return Value(text, kind, a.bits if kind.is_signed else kind.width)

    def make_select(self, a: Value, b: Value) -> Value:
        comparison = f"{a.text} {self.rng.choice('<>')} {b.text}"
        test = comparison if self.flip_coin(0.5) else self.make_condition(0)
        kind = get_common_type(a, b)
        bits = max(a.bits, b.bits) if kind.is_signed else kind.width
        # The cast keeps C++ from leaving two narrow operands narrow.
        return Value(f"({kind.name})({test} ? {a.text} : {b.text})", kind, bits)

    def make_unary(self, a: Value, _: Value) -> Value:
        kind = get_common_type(a, a)
        forms = [f"(~+{a.text})"]
        if a.bits < kind.width - 1:
            forms += [f"(-{a.text})", f"({a.text} < 0 ? -{a.text} : +{a.text})"]
        if self.flip_coin(0.4):
            return Value(f"(int)({self.make_condition(0)})", INT, 1)
        bits = a.bits + 1 if kind.is_signed else kind.width
        return Value(self.rng.choice(forms), kind, bits)

    def make_conversion(self, a: Value, _: Value) -> Value:
        return cast_value(a, self.rng.choice(INTEGERS))

    def make_condition(self, depth: int = 1) -> str:
        if depth and self.flip_coin(0.25):
            operator = self.rng.choice(["&&", "||"])
            return f"({self.make_condition(0)}) {operator} ({self.make_condition(0)})"
        if self.flip_coin(0.25):
            return f"{self.make_integer(0).text} & {self.rng.choice([1, 2, 4])}"
        if self.flip_coin(0.15):
            return self.rng.choice(["", "!"]) + self.make_integer(0).text
        left = self.make_real(0) if self.flip_coin(0.1) else self.make_integer(depth)
        right = self.make_constant() if self.flip_coin(0.6) else self.make_leaf()
        return f"{left.text} {self.rng.choice(COMPARISONS)} {right.text}"
