"""Features of objects in memory: out-parameters, aggregates and unions."""

from .expressions import ELEMENT_TYPES, INT, ULONG, UNSIGNED, Type, Value, make_lvalue
from .functions import INLINABLE_LINKAGES, emit_writes, open_function
from .statements import choose_record, declare_record, emit_line_in_loop
from .statements import make_counted_loop, make_index, make_record_initializer
from .writer import Writer

UNION = """\
union Word {
  unsigned long long whole;
  unsigned halves[2];
  struct { short low; unsigned short middle; int high; } fields;
};"""


def emit_output_call(writer: Writer, by_reference: bool = False) -> None:
    """Defines and calls an inlinable function that writes through its parameters."""
    name, is_opaque = writer.make_name("store"), writer.choose_opacity()
    kinds = writer.rng.choices(ELEMENT_TYPES, k=writer.rng.randint(1, 2))
    declaration, parameter = writer.make_parameter(writer.rng.choice(ELEMENT_TYPES))
    declarations, outputs = [declaration], []
    for kind in kinds:
        output = writer.make_name("output")
        declarations.append(f"{kind.name} {'&' if by_reference else '*'}{output}")
        outputs.append(make_lvalue(output if by_reference else f"(*{output})", kind))
    # The first output may be uninitialized if it is assigned before any read.
    initializes_first = writer.flip_coin(0.4)
    with open_function(
        writer,
        f"bool {name}({', '.join(declarations)})",
        parameter,
        is_opaque=is_opaque,
        linkages=INLINABLE_LINKAGES,
    ):
        if initializes_first:
            writer.emit_observation(0.3)
            writer.emit_assignment(outputs[0])
        writer.values.extend(outputs)
        writer.scope.exits = ["return false;"]
        emit_writes(writer, outputs)
        writer.emit_line(f"return {writer.make_condition(0)};")

    def emit_call() -> None:
        objects = [writer.choose_object(kind) for kind in kinds]
        operand = writer.make_exact(parameter.type)
        if initializes_first and writer.flip_coin(0.6):
            objects[0] = make_lvalue(writer.make_name("v"), kinds[0])
            writer.emit_line(f"{kinds[0].name} {objects[0].text};")
            writer.values.append(objects[0])
        arguments = [("" if by_reference else "&") + value.text for value in objects]
        call = f"{name}({', '.join([operand, *arguments])})"
        if writer.flip_coin(0.3):
            with writer.open_block(f"if ({call})"):
                writer.emit_update(writer.choose_target())
        else:
            writer.emit_line(f"{call};")

    writer.add_operation(emit_call, is_opaque)


def emit_record_function(writer: Writer) -> None:
    """Defines and calls a function that takes and returns a record by value."""
    name, is_opaque = writer.make_name("transform"), writer.choose_opacity()
    record = writer.make_name("r")
    declaration, parameter = writer.make_parameter(INT)
    declarator = f"struct Record {name}(struct Record {record}, {declaration})"
    with open_function(writer, declarator, parameter, is_opaque=is_opaque):
        writer.add_record(record)
        if writer.flip_coin(0.5):
            declare_record(writer, record)
        emit_writes(writer, [writer.choose_target()])
        writer.emit_line(f"return {choose_record(writer)};")

    def emit_call() -> None:
        call = f"{name}({choose_record(writer)}, {writer.make_operand()})"
        if writer.flip_coin(0.5):
            declare_record(writer, call)
        else:
            writer.emit_line(f"{choose_record(writer)} = {call};")

    writer.add_operation(emit_call, is_opaque)


def emit_struct_copy(writer: Writer) -> None:
    """Copies a record through a function, or to another record and back."""
    if writer.flip_coin(0.4):
        emit_record_function(writer)
        return
    original = choose_record(writer)
    initializer = writer.rng.choice([original, make_record_initializer(writer)])
    copy = declare_record(writer, initializer)
    emit_writes(writer, [writer.choose_target()])

    def emit_copy() -> None:
        target, source = writer.rng.sample([original, copy], 2)
        memcpy = f"__builtin_memcpy(&{target}, &{source}, sizeof {target});"
        line = memcpy if writer.flip_coin(0.2) else f"{target} = {source};"
        if writer.flip_coin(0.3):
            emit_line_in_loop(writer, line)
        else:
            with writer.open_optional_branch():
                writer.emit_line(line)

    writer.add_operation(emit_copy)


def emit_element_loop(writer: Writer, array: str, kind: Type, size: str) -> None:
    """Emits a loop that may modify each of the `size` elements of `array`."""
    head, counter = make_counted_loop(writer, size)
    element = make_lvalue(f"{array}[{counter.text}]", kind)
    with writer.open_block(head, counter, element):
        writer.scope.allows_opaque &= writer.flip_coin(0.5)
        writer.scope.exits += ["break;", "continue;"]
        emit_writes(writer, [element])


def emit_array(writer: Writer) -> None:
    """Declares an array of one or two dimensions, with operations on all of it."""
    name, kind = writer.make_name("a"), writer.rng.choice(ELEMENT_TYPES)
    size, row_count = writer.rng.randint(2, 8), writer.rng.choice([0, 0, 2])
    items = ", ".join(writer.make_exact(kind, 0) for _ in range(min(size, 3)))
    shape = f"[{row_count}][{size}]" if row_count else f"[{size}]"
    writer.emit_line(f"{kind.name} {name}{shape} = {{{items}}};")
    rows = [f"{name}[{index}]" for index in range(row_count)] or [name]
    for index in ["0", str(size - 1), make_index(writer, size)]:
        writer.values.append(make_lvalue(f"{writer.rng.choice(rows)}[{index}]", kind))

    def emit_operation() -> None:
        row = writer.rng.choice(rows)
        if writer.flip_coin(0.6):
            emit_element_loop(writer, row, kind, str(size))
            return
        shift = f"__builtin_memmove({row}, {row} + 1, sizeof {row} - sizeof *{row});"
        clear = f"__builtin_memset({row}, 0, sizeof {row});"
        with writer.open_optional_branch():
            writer.emit_line(writer.rng.choice([shift, clear]))

    if writer.flip_coin(0.4):
        function, is_opaque = writer.make_name("fill"), writer.choose_opacity()
        declarator = f"void {function}({kind.name} *elements)"
        with open_function(writer, declarator, is_opaque=is_opaque):
            emit_element_loop(writer, "elements", kind, str(size))
        writer.emit_line(f"{function}({writer.rng.choice(rows)});")
    writer.add_operation(emit_operation)


def declare_vla(writer: Writer, size: str) -> None:
    name, kind = writer.make_name("a"), writer.rng.choice(ELEMENT_TYPES)
    writer.emit_line(f"{kind.name} {name}[{size}];")
    head, counter = make_counted_loop(writer, size)
    with writer.open_block(head, counter):
        writer.emit_assignment(make_lvalue(f"{name}[{counter.text}]", kind))
        writer.emit_observation(0.2)
    for index in ["0", f"{size} - 1"]:
        writer.values.append(make_lvalue(f"{name}[{index}]", kind))
    writer.add_operation(lambda: emit_element_loop(writer, name, kind, size))


def emit_vla(writer: Writer) -> None:
    """Declares a variable-length array, here or in a function that gets its size."""
    size = writer.make_name("n")
    sizes = [str(writer.rng.randint(2, 6)), f"(int)({writer.make_operand(0)} & 7) + 1"]
    if writer.flip_coin(0.6):
        writer.emit_line(f"int {size} = {writer.rng.choice(sizes)};")
        declare_vla(writer, size)
        return
    name, is_opaque = writer.make_name("sample"), writer.scope.allows_opaque
    declarator, parameter = f"int {name}(int {size})", Value(size, INT, 4)
    with open_function(writer, declarator, parameter, is_opaque=is_opaque):
        declare_vla(writer, size)
        writer.emit_observation()
        writer.emit_line(f"return {writer.make_operand()};")
    writer.declare_variable(INT, f"{name}({writer.rng.choice(sizes)})")


def emit_union(writer: Writer) -> None:
    """Declares a union NAME, and the index NAME_active of its active member.

    The debugger script reads that index to ignore the other members.
    """
    writer.define_once(UNION)
    name = writer.make_name("u")
    active = f"{name}_active"
    writer.emit_line(f"int {active} = 0;")
    writer.emit_line(f"union Word {name} = {{{writer.make_exact(ULONG)}}};")
    members = [
        ["whole"],
        ["halves[0]", "halves[1]"],
        ["fields.low", "fields.middle", "fields.high"],
    ]
    for index, parts in enumerate(members):
        read = f"(unsigned){name}.{writer.rng.choice(parts)}"
        # C defines a read of an inactive member, and C++ does not.
        text = f"({active} == {index} ? {read} : 0u)" if writer.is_cxx else read
        writer.values.append(Value(text, UNSIGNED, 32))

    def emit_write() -> None:
        index = writer.rng.randrange(len(members))
        parts, condition = members[index], writer.make_condition()
        if writer.flip_coin(0.5):
            parts = [writer.rng.choice(parts)]
            if writer.is_cxx:
                condition = f"{active} == {index}"
        operand = writer.declare_variable(ULONG, writer.make_operand()).text
        writes = [f"{name}.{part} = {operand} + {n};" for n, part in enumerate(parts)]
        with writer.open_block(f"if ({condition})"):
            writer.emit_line(" ".join([*writes, f"{active} = {index};"]))
            writer.emit_observation(0.5)

    writer.add_operation(emit_write)
