"""The source text of a program under construction, and its current scope.

The comparison with the reference build relies on three properties of the text.
Names are unique, a variable is initialized on the line that declares it or not
at all, and no jump bypasses a declaration.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from .expressions import TYPES, ExpressionGenerator, Type, Value, make_lvalue

MAX_BLOCK_DEPTH = 3
MAX_FEATURE_DEPTH = 2
#: How many statements of features a program may get by random choice.
FEATURE_BUDGET = 8
#: The probability that a random statement is a feature's, while the budget lasts.
FEATURE_PROBABILITY = 0.2

Emitter = Callable[["Writer"], None]


@dataclass(frozen=True)
class Statement:
    """A form of statement, and the conditions under which it may be chosen."""

    emit: Emitter
    weight: int = 1
    #: Whether it calls an opaque function or throws.
    is_opaque: bool = False
    is_compound: bool = False
    precondition: Callable[["Scope"], object] = lambda scope: True


@dataclass(frozen=True)
class Operation:
    """A statement that uses something in scope, such as a lambda or a container."""

    emit: Callable[[], None]
    is_opaque: bool


@dataclass(frozen=True)
class Signature:
    """A function with scalar parameters, and optionally a record and a pointer."""

    name: str
    result: Type
    parameters: list[Type]
    takes_record: bool
    takes_pointer: bool


@dataclass
class Scope:
    """What the next statement may use. A block works on a copy."""

    values: list[Value] = field(default_factory=list)
    #: The names of the variables of type `struct Record`.
    records: list[str] = field(default_factory=list)
    operations: list[Operation] = field(default_factory=list)
    #: The jump statements that are valid here.
    exits: list[str] = field(default_factory=list)
    block_depth: int = 0
    #: Code without opaque calls cannot throw, and can be vectorized or deleted.
    allows_opaque: bool = True
    allows_yield: bool = False
    is_macro: bool = False

    def copy(self) -> "Scope":
        return replace(
            self,
            values=[*self.values],
            records=[*self.records],
            operations=[*self.operations],
            exits=[*self.exits],
        )

    def make_read_only(self) -> None:
        """Prevents writes to every object that has been declared so far."""
        self.values = [replace(value, is_writable=False) for value in self.values]
        self.records, self.operations = [], []

    def get_operations(self) -> list[Operation]:
        """Returns the operations that are valid here."""
        return [o for o in self.operations if self.allows_opaque or not o.is_opaque]


class Writer(ExpressionGenerator):
    """Accumulates one program from `statements` and `features`."""

    def __init__(
        self,
        rng: random.Random,
        statements: Sequence[Statement],
        features: Sequence[Statement],
        is_cxx: bool,
    ) -> None:
        super().__init__(rng)
        self.statements = statements
        self.features = features
        self.is_cxx = is_cxx
        self.scope = Scope()
        self.global_values: list[Value] = []
        self.record_members: list[Value] = []
        self.functions: list[Signature] = []
        self.headers: set[str] = set()
        #: The finished file-scope definitions, each before its first use.
        self.definitions: list[str] = []
        #: The lines of the definition in progress.
        self.lines: list[str] = []
        self._name_count = 0
        self._feature_count = 0
        self._feature_depth = 0

    @property
    def values(self) -> list[Value]:
        return self.scope.values

    def make_name(self, prefix: str) -> str:
        self._name_count += 1
        return f"{prefix}{self._name_count}"

    def emit_line(self, text: str) -> None:
        self.lines.append("  " * self.scope.block_depth + text)

    def define_once(self, text: str) -> None:
        """Adds a fixed file-scope definition, unless the program has it."""
        if text not in self.definitions:
            self.definitions.append(text)

    @contextmanager
    def open_block(self, head: str, *values: Value, tail: str = "") -> Iterator[None]:
        """Emits `head {`, the body with `values` in scope, and `}tail`."""
        self.emit_line(f"{head} {{".lstrip())
        outer_scope, self.scope = self.scope, self.scope.copy()
        self.scope.values += values
        self.scope.block_depth += 1
        yield
        self.scope = outer_scope
        self.emit_line("}" + tail)

    @contextmanager
    def open_definition(self, allows_opaque: bool = True) -> Iterator[None]:
        """Redirects output to file scope, ahead of the definition in progress."""
        outer_state = self.lines, self.scope
        self.lines = []
        self.scope = Scope([*self.global_values], allows_opaque=allows_opaque)
        yield
        separator = " \\\n" if self.scope.is_macro else "\n"
        self.definitions.append(separator.join(self.lines))
        self.lines, self.scope = outer_state

    def choose_opacity(self) -> bool:
        """Decides whether a callee of the current code may make opaque calls."""
        return self.scope.allows_opaque and self.flip_coin(0.6)

    def add_operation(self, emit: Callable[[], None], is_opaque: bool = False) -> None:
        """Emits an operation now, and lets later statements in scope repeat it."""
        emit()
        self.scope.operations.append(Operation(emit, is_opaque))

    def declare_variable(self, kind: Type, initializer: str) -> Value:
        value = make_lvalue(self.make_name("v"), kind)
        self.emit_line(f"{kind.name} {value.text} = {initializer};")
        self.values.append(value)
        return value

    def make_parameter(self, kind: Type) -> tuple[str, Value]:
        """Returns the declaration and the value of a new scalar parameter."""
        value = make_lvalue(self.make_name("x"), kind)
        return f"{kind.name} {value.text}", value

    def add_record(self, name: str) -> None:
        """Brings a variable of type `struct Record` and its members into scope."""
        self.scope.records.append(name)
        for member in self.record_members:
            self.values.append(replace(member, text=f"{name}.{member.text}"))

    def choose_target(
        self, kinds: Sequence[Type] = TYPES, needs_address: bool = False
    ) -> Value:
        """Returns a writable value of one of `kinds`; declares one if none exists."""
        candidates = [
            value
            for value in self.values
            if value.is_writable and value.type in kinds
            if value.is_addressable or not needs_address
        ]
        if candidates:
            return self.choose_recent(candidates)
        return self.declare_variable(kinds[0], self.make_assignable(kinds[0], 1))

    def choose_object(self, *kinds: Type) -> Value:
        """Returns a writable value of one of `kinds` whose address may be taken."""
        return self.choose_target(kinds, needs_address=True)

    def emit_observation(self, probability: float = 1) -> None:
        if self.scope.allows_opaque and self.flip_coin(probability):
            self.emit_line("observe();")

    def emit_assignment(self, target: Value, depth: int = 1) -> None:
        self.emit_line(f"{target.text} = {self.make_assignable(target.type, depth)};")

    def emit_update(self, target: Value) -> None:
        """Assigns to `target` a value that depends on its current one."""
        if target.type.is_float:
            self.emit_line(f"{target.text} += {self.make_real(1).text};")
        else:
            result = self.make_arithmetic(target, self.make_integer(1))
            self.emit_line(f"{target.text} = {result.text};")

    @contextmanager
    def open_optional_branch(self, probability: float = 0.4) -> Iterator[None]:
        """With `probability`, puts the body under a random condition."""
        if self.flip_coin(probability):
            with self.open_block(f"if ({self.make_condition()})"):
                yield
        else:
            yield

    def emit_feature(self, feature: Statement) -> None:
        self._feature_depth += 1
        feature.emit(self)
        self._feature_depth -= 1
        self.emit_observation(0.7)

    def emit_statements(self, minimum: int = 1, maximum: int = 3) -> None:
        """Emits a random number of random statements."""
        for _ in range(self.rng.randint(minimum, maximum)):
            features = self._filter_valid(self.features)
            if features and self._allows_feature():
                self._feature_count += 1
                self.emit_feature(self.rng.choice(features))
            else:
                statements = self._filter_valid(self.statements)
                weights = [statement.weight for statement in statements]
                self.rng.choices(statements, weights)[0].emit(self)

    def _allows_feature(self) -> bool:
        # A macro may expand twice in one function, so it cannot have labels.
        return (
            not self.scope.is_macro
            and self._feature_depth < MAX_FEATURE_DEPTH
            and self._feature_count < FEATURE_BUDGET
            and self.flip_coin(FEATURE_PROBABILITY)
        )

    def _filter_valid(self, statements: Sequence[Statement]) -> list[Statement]:
        return [
            statement
            for statement in statements
            if self.scope.allows_opaque or not statement.is_opaque
            if self.scope.block_depth < MAX_BLOCK_DEPTH or not statement.is_compound
            if statement.precondition(self.scope)
        ]
