"""The statements that every C and C++ program is made of."""

from collections.abc import Sequence

from .expressions import DOUBLE, INT, INTEGERS, LONG, SHORT, TYPES, UCHAR, ULONG
from .expressions import UNSIGNED, Value, cast_value, make_lvalue
from .writer import MAX_BLOCK_DEPTH, Signature, Statement, Writer

TABLE_SIZE = 40


def make_index(writer: Writer, size: int) -> str:
    """Returns an expression that is a valid index of an array of `size` elements."""
    counters = [value.text for value in writer.values if value.is_index]
    if counters and size == TABLE_SIZE:
        return writer.rng.choice(counters)
    return f"(unsigned){writer.make_operand(0)} % {size}"


def make_trip_count(writer: Writer) -> str:
    """Returns an `int` expression from 0 to 32."""
    if writer.flip_coin(0.35):
        return str(writer.rng.choice([1, 2, 3, 4, 8, 17, 32]))
    return f"(int)({writer.make_operand(0)} & {writer.rng.choice([3, 7, 31])})"


def make_counted_loop(writer: Writer, trip_count: str) -> tuple[str, Value]:
    """Returns the head and counter of a loop; `trip_count` must be invariant."""
    name = writer.make_name("i")
    head = f"for (int {name} = 0; {name} < {trip_count}; {name}++)"
    return head, Value(name, INT, 6, is_index=True)


def declare_trip_count(writer: Writer) -> str:
    """Declares a random trip count, which no random statement can modify."""
    name = writer.make_name("n")
    writer.emit_line(f"int {name} = {make_trip_count(writer)};")
    return name


def emit_use(writer: Writer, value: Value | None = None) -> None:
    argument = cast_value(value or writer.make_leaf(), LONG)
    writer.emit_line(f"consume({argument.text});")


def emit_opaque_declaration(writer: Writer) -> None:
    initializer = f"opaque({writer.make_operand()})"
    writer.declare_variable(writer.rng.choice(TYPES), initializer)


def emit_declaration(writer: Writer) -> None:
    kind = writer.rng.choice(TYPES)
    writer.declare_variable(kind, writer.make_assignable(kind))


def emit_assignment(writer: Writer) -> None:
    target = writer.choose_target()
    if depth := writer.rng.randint(0, 2):
        writer.emit_assignment(target, depth)
    else:
        writer.emit_line(f"{target.text} = {writer.make_constant().text};")


def emit_table_access(writer: Writer) -> None:
    element = f"table[{make_index(writer, TABLE_SIZE)}]"
    if writer.flip_coin(0.4):
        writer.emit_line(f"{element} = {writer.make_operand()};")
    else:
        constant = f"fixed[{make_index(writer, 4)}]"
        writer.declare_variable(INT, writer.rng.choice([element, constant]))


def emit_small_array(writer: Writer) -> None:
    name, kind = writer.make_name("a"), writer.rng.choice(TYPES)
    items = ", ".join(writer.make_exact(kind) for _ in range(4))
    writer.emit_line(f"{kind.name} {name}[4] = {{{writer.rng.choice([items, '0'])}}};")
    writer.values.extend(make_lvalue(f"{name}[{index}]", kind) for index in range(4))
    if writer.flip_coin(0.4):
        writer.emit_assignment(make_lvalue(f"{name}[{make_index(writer, 4)}]", kind))


def make_record_initializer(writer: Writer) -> str:
    items = [writer.make_exact(member.type) for member in writer.record_members]
    return f"{{{', '.join(items)}}}"


def declare_record(writer: Writer, initializer: str) -> str:
    name = writer.make_name("r")
    writer.emit_line(f"struct Record {name} = {initializer};")
    writer.add_record(name)
    return name


def choose_record(writer: Writer) -> str:
    """Returns a writable record in scope; declares one if none exists."""
    if writer.scope.records:
        return writer.rng.choice(writer.scope.records)
    return declare_record(writer, make_record_initializer(writer))


def emit_record(writer: Writer) -> None:
    records = writer.scope.records
    if len(records) > 1 and writer.flip_coin(0.5):
        writer.emit_line("{} = {};".format(*writer.rng.sample(records, 2)))
    else:
        initializers = [make_record_initializer(writer), *records[-1:]]
        declare_record(writer, writer.rng.choice(initializers))


def emit_escape(writer: Writer) -> None:
    writer.emit_line(f"touch(&{writer.choose_object(*INTEGERS).text});")


def emit_pointer_write(writer: Writer) -> None:
    first = writer.choose_object(*TYPES)
    second = writer.choose_object(first.type)
    name = writer.make_name("p")
    address = f"{writer.make_condition(0)} ? &{first.text} : &{second.text}"
    writer.emit_line(f"{first.type.name} *{name} = {address};")
    pointee = make_lvalue(f"(*{name})", first.type)
    writer.emit_assignment(pointee)
    writer.values.append(pointee)


def make_call(writer: Writer, callee: Signature) -> str:
    """Returns a call expression, after declaring the arguments that it needs."""
    arguments = [
        writer.make_constant().text
        if writer.flip_coin(0.25)
        else writer.make_assignable(kind, 1)
        for kind in callee.parameters
    ]
    if callee.takes_record:
        arguments.append(choose_record(writer))
    if callee.takes_pointer:
        arguments.append(f"&{writer.choose_object(INT).text}")
    return f"{callee.name}({', '.join(arguments)})"


def emit_call(writer: Writer) -> None:
    if writer.functions:
        callee = writer.rng.choice(writer.functions)
        writer.declare_variable(callee.result, make_call(writer, callee))


def emit_operation(writer: Writer) -> None:
    writer.rng.choice(writer.scope.get_operations()).emit()


def emit_early_exit(writer: Writer, jump: str = "") -> None:
    """Emits a conditional `jump`, which defaults to a random valid one."""
    with writer.open_block(f"if ({writer.make_condition()})"):
        if writer.flip_coin(0.7):
            emit_assignment(writer)
        writer.emit_line(jump or writer.rng.choice(writer.scope.exits))


def emit_branch(writer: Writer) -> None:
    allows_opaque = writer.scope.allows_opaque and writer.flip_coin(0.5)
    heads = [f"if ({writer.make_condition()})", "else"]
    for head in heads[: writer.rng.randint(1, 2)]:
        with writer.open_block(head):
            writer.scope.allows_opaque = allows_opaque
            emit_assignment(writer)
            writer.emit_statements(0, 2)
    writer.emit_observation()


def emit_switch(writer: Writer) -> None:
    target, is_lookup_table = writer.choose_target(), writer.flip_coin(0.5)
    with writer.open_block(f"switch ((int)({writer.make_operand()} & 7))"):
        cases = [f"case {number}:" for number in writer.rng.sample(range(6), 4)]
        for head in [*cases, "default:"][: writer.rng.randint(3, 5)]:
            with writer.open_block(head):
                writer.emit_line(f"{target.text} = {writer.make_constant().text};")
                writer.emit_statements(0, 0 if is_lookup_table else 1)
                if writer.flip_coin(0.85):
                    writer.emit_line("break;")
    writer.emit_observation()


def emit_loop(
    writer: Writer,
    head: str,
    *values: Value,
    first_lines: Sequence[str] = (),
    may_reallocate: bool = True,
) -> None:
    """Emits a loop with a random body, early exits and perhaps a second counter.

    Without `may_reallocate`, the body leaves the size of every container as it is.
    """
    if writer.flip_coin(0.5):
        counter = writer.choose_object(UNSIGNED, ULONG, UCHAR, SHORT, DOUBLE)
        step = writer.rng.choice([1, 2, 3, -1, 100])
        first_lines = [*first_lines, f"{counter.text} += {step};"]
    label = writer.make_name("out")
    with writer.open_block(head, *values):
        writer.scope.allows_opaque &= writer.flip_coin(0.55)
        writer.scope.exits += ["break;", "continue;"]
        if not writer.scope.is_macro:
            writer.scope.exits.append(f"goto {label};")
        if not may_reallocate:
            writer.scope.operations = []
        for line in first_lines:
            writer.emit_line(line)
        writer.emit_statements()
        writer.emit_observation(0.6)
    if any(f"goto {label};" in line for line in writer.lines):
        writer.emit_line(f"{label}:;")
    writer.emit_observation()


def emit_line_in_loop(writer: Writer, line: str) -> None:
    """Emits a counted loop whose body is `line` and at most one other statement."""
    with writer.open_block(*make_counted_loop(writer, declare_trip_count(writer))):
        writer.emit_line(line)
        writer.emit_observation(0.5)
        if writer.scope.block_depth <= MAX_BLOCK_DEPTH:
            writer.emit_statements(0, 1)


def emit_counted_loop(writer: Writer) -> None:
    kind = writer.rng.choice([INT, INT, LONG, UNSIGNED, ULONG, UCHAR, SHORT])
    name, limit = writer.make_name("i"), writer.make_name("n")
    writer.emit_line(f"{kind.name} {limit} = {make_trip_count(writer)};")
    start, condition_and_step = writer.rng.choice(
        [
            ("0", f"{name} < {limit}; {name}++"),
            ("0", f"{name} != {limit}; ++{name}"),
            ("1", f"{name} <= {limit}; {name} += {writer.rng.randint(1, 3)}"),
            (limit, f"{name} > 0; {name}--"),
        ]
    )
    counter = Value(name, kind, 6, is_index=True)
    declaration = f"{kind.name} {name} = {start}"
    if writer.flip_coin(0.4):
        writer.emit_line(f"{declaration};")
        writer.values.append(counter)
        declaration = ""
    emit_loop(writer, f"for ({declaration}; {condition_and_step})", counter)


def emit_pointer_loop(writer: Writer) -> None:
    cursor, end = writer.make_name("c"), writer.make_name("e")
    writer.emit_line(f"int *{cursor} = table;")
    writer.emit_line(f"int *{end} = table + {make_trip_count(writer)};")
    head = f"for (; {cursor} {writer.rng.choice(['<', '!='])} {end}; {cursor}++)"
    emit_loop(writer, head, make_lvalue(f"(*{cursor})", INT))


def emit_loop_idiom(writer: Writer) -> None:
    """Emits a loop that LLVM may turn into popcnt, strlen, memset or a formula."""
    bits = writer.declare_variable(UNSIGNED, writer.make_operand()).text
    count = writer.declare_variable(INT, "0").text
    condition, body = writer.rng.choice(
        [
            (bits, f"{bits} &= {bits} - 1;"),
            (bits, f"{bits} >>= 1;"),
            (f"text[({bits} & 3) + {count}]", ";"),
            (f"{count} < ({bits} & 31)", f"table[{count}] = 0;"),
            (f"{count} < 20", f"{bits} += {count};"),
        ]
    )
    with writer.open_block(f"while ({condition})"):
        writer.emit_line(body)
        writer.emit_line(f"{count}++;")
    writer.emit_observation()


def emit_dead_arithmetic(writer: Writer) -> None:
    """Computes values that then die, to test the model of each instruction.

    gdb can show them only by repeating or inverting the instructions that led to
    the few values that stay live.
    """
    for _ in range(writer.rng.randint(2, 4)):
        (emit_opaque_declaration if writer.flip_coin(0.2) else emit_declaration)(writer)
        emit_use(writer, writer.values[-1])
    writer.emit_observation(0.4)
    emit_use(writer)


ARITHMETIC_STATEMENTS = [Statement(emit_dead_arithmetic)]

C_STATEMENTS = [
    Statement(emit_declaration, 6),
    Statement(emit_assignment, 6),
    Statement(lambda writer: writer.emit_update(writer.choose_target()), 2),
    Statement(emit_record),
    Statement(emit_small_array),
    Statement(emit_table_access, 2),
    Statement(emit_pointer_write),
    Statement(emit_operation, 10, precondition=lambda scope: scope.get_operations()),
    Statement(emit_early_exit, 2, precondition=lambda scope: scope.exits),
    Statement(Writer.emit_observation, 4, is_opaque=True),
    Statement(emit_use, 2, is_opaque=True),
    Statement(emit_opaque_declaration, 2, is_opaque=True),
    Statement(emit_call, 2, is_opaque=True),
    Statement(emit_escape, is_opaque=True),
    Statement(emit_branch, 3, is_compound=True),
    Statement(emit_counted_loop, 3, is_compound=True),
    Statement(emit_switch, is_compound=True),
    Statement(emit_pointer_loop, is_compound=True),
    Statement(emit_loop_idiom, is_compound=True),
]
