"""Generates a whole program of a given kind from a seed."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from .csmith import generate_csmith_program
from .cxx_statements import CXX_STATEMENTS
from .expressions import INT, LONG, TYPES, UNSIGNED, Value, make_lvalue
from .features import C_FEATURES, CXX_FEATURES
from .functions import EXTERNAL, LINKAGES
from .statements import ARITHMETIC_STATEMENTS, C_STATEMENTS, TABLE_SIZE
from .statements import emit_call, make_call
from .writer import Signature, Statement, Writer

RUNTIME_DECLARATIONS = (
    "void observe(void), consume(long), touch(void *); "
    "long opaque(long), read_input(long);"
)
C_PRELUDE = ["#include <stdbool.h>", RUNTIME_DECLARATIONS]
CXX_PRELUDE = [
    '#pragma clang diagnostic ignored "-Wc++11-narrowing"',
    f'extern "C" {{ {RUNTIME_DECLARATIONS} }}',
]

#: The statements and the features of each kind that is not Csmith's.
GRAMMARS: dict[str, tuple[list[Statement], dict[str, Statement]]] = {
    "arithmetic": (ARITHMETIC_STATEMENTS, {}),
    "c": (C_STATEMENTS, C_FEATURES),
    "c++": (CXX_STATEMENTS, CXX_FEATURES),
}
KINDS = [*GRAMMARS, "csmith"]


@dataclass(frozen=True)
class Program:
    """The text of a source file, and the features that it is certain to contain."""

    text: str
    suffix: str
    features: list[str]


def define_globals(writer: Writer) -> None:
    """Defines `struct Record` and the global variables."""
    fields = []
    for index in range(writer.rng.randint(2, 4)):
        name = f"m{index}"
        if writer.flip_coin(0.35):
            kind, width = writer.rng.choice([INT, UNSIGNED]), writer.rng.randint(2, 13)
            writer.record_members.append(Value(name, INT, width, is_writable=True))
            fields.append(f"{kind.name} {name} : {width};")
        else:
            kind = writer.rng.choice(TYPES)
            writer.record_members.append(make_lvalue(name, kind))
            fields.append(f"{kind.name} {name};")
    numbers = ", ".join(str(writer.rng.randint(-9, 30)) for _ in range(12))
    writer.definitions += [
        f"struct Record {{ {' '.join(fields)} }};",
        f"int table[{TABLE_SIZE}] = {{{numbers}}};",
        "static const int fixed[4] = {7, -2, 100, 3};",
        'char text[] = "some words";',
        "long total = 5;",
    ]
    writer.global_values = [make_lvalue("total", LONG)]


def define_function(
    writer: Writer, linkage: str, features: Sequence[Statement] = ()
) -> None:
    """Defines a function that uses each of `features`, and calls earlier functions."""
    kinds = writer.rng.choices(TYPES, k=writer.rng.choice([1, 2, 2, 3, 4, 8]))
    result, name = writer.rng.choice(TYPES), writer.make_name("f")
    takes_record, takes_pointer = writer.flip_coin(0.3), writer.flip_coin(0.3)
    parameters = [writer.make_parameter(kind) for kind in kinds]
    declarations = [declaration for declaration, _ in parameters]
    declarations += ["struct Record record"] * takes_record
    declarations += ["int *pointer"] * takes_pointer
    values = [value for _, value in parameters]
    values += [make_lvalue("(*pointer)", INT)] * takes_pointer
    head = f"{linkage} {result.name} {name}({', '.join(declarations)})"
    with writer.open_definition(), writer.open_block(head, *values):
        if takes_record:
            writer.add_record("record")
        early_return = f"return {writer.make_assignable(result, 0)};"
        for feature in features:
            writer.emit_statements(0, 1)
            writer.emit_feature(feature)
        writer.scope.exits = [early_return]
        writer.emit_statements(2, 6)
        emit_call(writer)
        writer.emit_observation()
        writer.emit_statements(0, 2)
        if callees := [other for other in writer.functions if other.result == result]:
            writer.emit_line(f"return {make_call(writer, callees[-1])};")
        else:
            writer.emit_line(f"return {writer.make_assignable(result)};")
    writer.functions.append(Signature(name, result, kinds, takes_record, takes_pointer))


def define_main(writer: Writer) -> None:
    """Defines main, which calls the last function with values from the input."""
    with writer.open_definition(), writer.open_block("int main(void)"):
        for _ in range(3):
            writer.declare_variable(LONG, f"read_input({writer.make_constant().text})")
        for _ in range(3):
            call = f"{make_call(writer, writer.functions[-1])};"
            if writer.is_cxx:
                with writer.open_block("try", tail=" catch (int) {}"):
                    writer.emit_line(call)
            else:
                writer.emit_line(call)


def generate_program(
    kind: str, seed: int, allowed_features: Sequence[str], feature_count: int
) -> Program:
    """Returns a program with up to `feature_count` of `allowed_features`."""
    rng = random.Random(seed)
    if kind == "csmith":
        return Program(generate_csmith_program(rng), ".c", [])
    statements, supported = GRAMMARS[kind]
    candidates = [name for name in supported if name in allowed_features]
    names = rng.sample(candidates, min(feature_count, len(candidates)))
    features = [supported[name] for name in names]
    writer = Writer(rng, statements, features, is_cxx=kind == "c++")
    define_globals(writer)
    for _ in range(rng.randint(1, 2)):
        define_function(writer, rng.choice(LINKAGES))
    define_function(writer, EXTERNAL, features)
    define_main(writer)
    lines = [
        f"// Kind {kind}, seed {seed}, features: {' '.join(sorted(names)) or 'none'}",
        *(f"#include <{header}>" for header in sorted(writer.headers)),
        *(CXX_PRELUDE if writer.is_cxx else C_PRELUDE),
        *writer.definitions,
    ]
    return Program("\n".join(lines) + "\n", ".cpp" if writer.is_cxx else ".c", names)
