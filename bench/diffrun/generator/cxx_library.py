"""Features of the C++ standard library: containers, optional and tuple.

No statement empties a vector or a string, so their first and last elements exist.
An operation that may invalidate a reference is out of scope while one is in use.
"""

from collections.abc import Callable

from .cxx_language import emit_bindings
from .expressions import BOOL, ELEMENT_TYPES, INT, UNSIGNED, Type, Value, make_lvalue
from .functions import emit_writes, open_function
from .statements import emit_line_in_loop, emit_loop, make_index
from .writer import Writer

MAX_SIZE = 20


def add_mutations(writer: Writer, make_lines: Callable[[], list[str]]) -> None:
    """Adds an operation that runs one of `make_lines()`, perhaps in a loop."""

    def emit_mutation() -> None:
        line = writer.rng.choice(make_lines())
        if writer.flip_coin(0.25):
            emit_line_in_loop(writer, line)
        else:
            with writer.open_optional_branch(0.3):
                writer.emit_line(line)

    writer.add_operation(emit_mutation)


def emit_iteration(writer: Writer, container: str, kind: Type) -> None:
    """May emit a range-based loop over `container`, by value or by reference."""
    if writer.flip_coin(0.5):
        element = make_lvalue(writer.make_name("each"), kind)
        form = writer.rng.choice(["auto ", "auto &"])
        head = f"for ({form}{element.text} : {container})"
        emit_loop(writer, head, element, may_reallocate=False)


def make_size(container: str) -> Value:
    return Value(f"(unsigned){container}.size()", UNSIGNED, 32)


def emit_vector(writer: Writer) -> None:
    writer.headers.add("vector")
    name, kind = writer.make_name("vector"), writer.rng.choice(ELEMENT_TYPES)
    items = ", ".join(writer.make_exact(kind) for _ in range(writer.rng.randint(1, 3)))
    writer.emit_line(f"std::vector<{kind.name}> {name} = {{{items}}};")
    writer.values.append(make_size(name))
    for element in (f"{name}[0]", f"{name}.back()"):
        writer.values.append(make_lvalue(element, kind, is_addressable=False))

    def make_lines() -> list[str]:
        append = f"{name}.push_back({writer.make_exact(kind)});"
        return [
            *[f"if ({name}.size() < {MAX_SIZE}) {append}"] * 3,
            f"if ({name}.size() > 1) {name}.pop_back();",
            f"{name}.resize({make_index(writer, 4)} + 1);",
        ]

    add_mutations(writer, make_lines)
    emit_iteration(writer, name, kind)


def emit_std_array(writer: Writer) -> None:
    writer.headers.add("array")
    name, kind = writer.make_name("array"), writer.rng.choice(ELEMENT_TYPES)
    size = writer.rng.randint(2, 5)
    items = ", ".join(writer.make_exact(kind, 0) for _ in range(size))
    writer.emit_line(f"std::array<{kind.name}, {size}> {name} = {{{items}}};")
    for element in (f"{name}.front()", f"{name}[{size - 1}]"):
        writer.values.append(make_lvalue(element, kind))

    def make_lines() -> list[str]:
        value = writer.make_exact(kind)
        return [
            f"{name}.fill({value});",
            f"{name}[{make_index(writer, size)}] = {value};",
            f"std::swap({name}[0], {name}[{size - 1}]);",
        ]

    add_mutations(writer, make_lines)
    emit_iteration(writer, name, kind)


def emit_string(writer: Writer) -> None:
    writer.headers.add("string")
    name = writer.make_name("string")
    # The longer literal does not fit the buffer inside the object.
    literal = writer.rng.choice(["key", "a string on the heap"])
    writer.emit_line(f'std::string {name} = "{literal}";')
    writer.values.extend([make_size(name), Value(f"(int){name}.back()", INT, 8)])

    def make_lines() -> list[str]:
        letter = f"(char)('a' + {make_index(writer, 26)})"
        return [
            f"if ({name}.size() < {MAX_SIZE}) {name} += {letter};",
            f'if ({name}.size() < {MAX_SIZE}) {name}.append("suffix");',
            f"if ({name}.size() > 1) {name}.pop_back();",
            f"{name}[0] = {letter};",
            f'{name} = "other";',
        ]

    add_mutations(writer, make_lines)


def emit_map(writer: Writer) -> None:
    writer.headers.add("map")
    name, kind = writer.make_name("map"), writer.rng.choice(ELEMENT_TYPES)
    writer.emit_line(f"std::map<int, {kind.name}> {name};")
    writer.emit_line(f"{name}[1] = {writer.make_exact(kind)};")
    writer.values.extend([make_size(name), Value(f"{name}.contains(2)", BOOL, 1)])

    def make_lines() -> list[str]:
        key, value = f"(int)({make_index(writer, 5)})", writer.make_exact(kind)
        return [
            f"{name}[{key}] = {value};",
            f"{name}.insert({{{key}, {value}}});",
            f"{name}.erase({key});",
        ]

    add_mutations(writer, make_lines)
    if writer.flip_coin(0.5):
        key, mapped = writer.make_name("key"), writer.make_name("mapped")
        head = f"for (auto &[{key}, {mapped}] : {name})"
        values = Value(key, INT, 3), make_lvalue(mapped, kind)
        emit_loop(writer, head, *values, may_reallocate=False)


def define_factory(
    writer: Writer, result: str, make_result: Callable[[], str], exits: list[str]
) -> tuple[str, bool]:
    """Defines a function of one `int`; returns its name and whether it is opaque."""
    name, is_opaque = writer.make_name("create"), writer.choose_opacity()
    declaration, parameter = writer.make_parameter(INT)
    declarator = f"{result} {name}({declaration})"
    with open_function(writer, declarator, parameter, is_opaque=is_opaque):
        for jump in exits:
            writer.emit_line(f"if ({writer.make_condition(0)}) {jump}")
        emit_writes(writer, [parameter])
        writer.emit_line(f"return {make_result()};")
    return name, is_opaque


def emit_optional(writer: Writer) -> None:
    writer.headers.add("optional")
    name, kind = writer.make_name("optional"), writer.rng.choice(ELEMENT_TYPES)
    optional_type = f"std::optional<{kind.name}>"
    initializer = writer.rng.choice(["std::nullopt", writer.make_exact(kind)])
    if writer.flip_coin(0.5):
        function, _ = define_factory(
            writer, optional_type, lambda: writer.make_exact(kind), ["return {};"]
        )
        initializer = f"{function}({writer.make_operand()})"
    writer.emit_line(f"{optional_type} {name} = {initializer};")
    writer.values.append(Value(f"{name}.has_value()", BOOL, 1))
    writer.values.append(Value(f"{name}.value_or(1)", kind, kind.width))

    def make_lines() -> list[str]:
        value = writer.make_exact(kind)
        return [f"{name} = {value};", f"{name}.emplace({value});", f"{name}.reset();"]

    add_mutations(writer, make_lines)
    if writer.flip_coin(0.5):
        contained = make_lvalue(f"(*{name})", kind)
        with writer.open_block(f"if ({name})", contained):
            writer.scope.operations = []
            emit_writes(writer, [contained])


def emit_tuple(writer: Writer) -> None:
    """Creates a tuple or a pair, and stores it, decomposes it or assigns it by tie."""
    writer.headers.add("tuple")
    kinds = writer.rng.choices(ELEMENT_TYPES, k=writer.rng.randint(2, 3))
    template = "pair" if len(kinds) == 2 and writer.flip_coin(0.5) else "tuple"
    tuple_type = f"std::{template}<{', '.join(kind.name for kind in kinds)}>"

    def make_construction() -> str:
        return f"{tuple_type}({', '.join(writer.make_exact(kind) for kind in kinds)})"

    function, is_opaque = "", False
    if writer.flip_coin(0.4):
        function, is_opaque = define_factory(writer, tuple_type, make_construction, [])

    def make_tuple() -> str:
        if function:
            return f"{function}({writer.make_operand()})"
        return make_construction()

    def emit_tie() -> None:
        targets = ", ".join(writer.choose_object(kind).text for kind in kinds)
        line = f"std::tie({targets}) = {make_tuple()};"
        if writer.flip_coin(0.4):
            emit_line_in_loop(writer, line)
        else:
            writer.emit_line(line)

    if writer.flip_coin(0.3):
        emit_bindings(writer, make_tuple(), kinds, "auto")
    elif writer.flip_coin(0.6):
        name = writer.make_name("tuple")
        writer.emit_line(f"{tuple_type} {name} = {make_tuple()};")
        for index, kind in enumerate(kinds):
            writer.values.append(make_lvalue(f"std::get<{index}>({name})", kind))
    writer.add_operation(emit_tie, is_opaque)
