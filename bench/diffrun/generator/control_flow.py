"""Features of control flow: loop shapes, goto, macros, recursion and setjmp."""

from .expressions import ELEMENT_TYPES, INT, LONG, ULONG, UNSIGNED, Value, make_lvalue
from .functions import ALWAYS_INLINE, LINKAGES, emit_writes, open_function
from .statements import declare_trip_count, emit_assignment, emit_early_exit
from .statements import emit_loop, emit_use, make_counted_loop
from .writer import Writer

RARE_CONSTANTS = [404, 1000, 4096, 65537, 86400, -32000, 0x12345678, 0x7FFFFFFE]
LARGE_STEPS = [0x9E3779B97F4A7C15, 0x4000000000000000, 0x8000000000000001, 2**64 - 6]

JUMP_IF = """\
static void jump_if(bool condition, jmp_buf buffer) {
  if (condition) longjmp(buffer, 1);
}"""


def make_variable_loop(writer: Writer) -> tuple[str, Value]:
    """Returns the head and counter of a loop whose trip count may be opaque."""
    count = declare_trip_count(writer)
    if writer.scope.allows_opaque and writer.flip_coin(0.5):
        return f"while (opaque({count}--))", Value(count, INT, 6)
    return make_counted_loop(writer, count)


def emit_constant_outer_loop(writer: Writer) -> None:
    """Emits a loop nest whose outer loop can be fully unrolled."""
    inner_head, inner_counter = make_counted_loop(writer, declare_trip_count(writer))
    with writer.open_block(*make_counted_loop(writer, str(writer.rng.randint(2, 4)))):
        writer.emit_statements(0, 1)
        with writer.open_block(inner_head, inner_counter):
            writer.scope.exits += ["break;", "continue;"]
            writer.emit_observation(0.8)
            writer.emit_statements(0, 1)
            if writer.flip_coin(0.7):
                emit_early_exit(writer, "break;")


def emit_lazy_initialization(writer: Writer) -> None:
    """Emits a loop that initializes a variable on first use, and may reset it."""
    cached = writer.declare_variable(writer.rng.choice([INT, LONG, ULONG]), "0")
    reset_count = writer.declare_variable(UNSIGNED, "0")
    with writer.open_block(*make_variable_loop(writer)):
        writer.scope.exits += ["break;", "continue;"]
        emit_early_exit(writer, "continue;")
        writer.emit_observation(0.8)
        with writer.open_block(f"if ({cached.text} == 0)"):
            writer.emit_line(f"{cached.text} = opaque({writer.make_operand()});")
        writer.emit_statements(0, 2)
        emit_use(writer, cached)
        if writer.flip_coin(0.7):
            with writer.open_block(f"if (opaque({writer.make_condition(0)}))"):
                writer.emit_line(f"{reset_count.text}++;")
                writer.emit_statements(0, 1)
                writer.emit_line(f"{cached.text} = 0;")
    for value in writer.rng.sample([cached, reset_count], writer.rng.randint(0, 2)):
        emit_use(writer, value)


def emit_rare_comparison(writer: Writer) -> None:
    """Compares a value with a constant that it often equals only at run time."""
    constant = writer.rng.choice(RARE_CONSTANTS)
    source = f"{writer.make_condition(0)} ? {constant} : (int){writer.make_operand(0)}"
    code = writer.declare_variable(writer.rng.choice([INT, LONG]), f"opaque({source})")
    operator = writer.rng.choice(["==", "==", "!="])
    comparison = Value(f"(int)({code.text} {operator} {constant})", INT, 1)
    writer.values.append(comparison)
    if writer.flip_coin(0.4):
        with writer.open_block(f"if ({comparison.text})"):
            emit_assignment(writer)
    else:
        high_bits = f"((unsigned long){writer.make_operand(0)} << 8)"
        combined = f"{high_bits} {writer.rng.choice('|+^')} {comparison.text}"
        packed = writer.declare_variable(ULONG, combined)
        writer.values.append(Value(f"({packed.text} >> 8)", ULONG, 64))
    writer.emit_observation()
    emit_use(writer)
    emit_use(writer, code)


def emit_wrapping_counter(writer: Writer) -> None:
    """Emits a loop with a 64-bit induction variable that overflows."""
    step = writer.rng.choice([*LARGE_STEPS, 1, 3])
    start = writer.make_exact(ULONG)
    if step not in LARGE_STEPS:
        start = f"-1ul - ({start} & 7)"
    state = writer.declare_variable(ULONG, start).text
    count = writer.declare_variable(UNSIGNED, "0").text
    lines = [f"{state} += {step:#x}ull;", f"{count}++;"]
    if writer.scope.allows_opaque and writer.flip_coin(0.7):
        lines += [f"consume({state} ^ ({state} >> 31));", "observe();"]
    emit_loop(writer, *make_variable_loop(writer), first_lines=lines)


def emit_goto(writer: Writer) -> None:
    """Emits a chain of labelled blocks with forward jumps, and perhaps a cycle.

    A forward jump into the cycle makes it irreducible.
    """
    labels = [writer.make_name("label") for _ in range(writer.rng.randint(2, 3))]
    retries = writer.make_name("n")
    writer.emit_line(f"int {retries} = (int)({writer.make_operand(0)} & 3);")
    for index, label in enumerate(labels):
        with writer.open_block("", Value(retries, INT, 2)):
            jumps = [f"goto {later};" for later in labels[index:]]
            writer.scope.exits += jumps
            emit_early_exit(writer, writer.rng.choice(jumps))
            writer.emit_statements(1, 2)
        writer.emit_line(f"{label}:;")
        writer.emit_observation(0.5)
    if writer.flip_coin(0.6):
        target = writer.rng.choice(labels[:-1])
        writer.emit_line(f"if ({retries} > 0 && {retries}--) goto {target};")


def emit_macro(writer: Writer) -> None:
    """Defines and uses a macro, whose statements all have one source location."""
    name, is_opaque = writer.make_name("MACRO"), writer.choose_opacity()
    kinds = writer.rng.choices(ELEMENT_TYPES, k=3)
    first, second = make_lvalue("(first)", kinds[0]), make_lvalue("(second)", kinds[1])
    operand = Value("(operand)", kinds[2], kinds[2].width)
    with writer.open_definition(is_opaque):
        writer.scope.is_macro = True
        head = f"#define {name}(first, second, operand) do"
        with writer.open_block(head, operand, first, second, tail=" while (0)"):
            writer.scope.exits = ["break;"]
            emit_writes(writer, [first, second, first])

    def emit_expansion() -> None:
        outputs = [writer.choose_object(kind).text for kind in kinds[:2]]
        arguments = [*outputs, writer.make_exact(kinds[2], 0)]
        writer.emit_line(f"{name}({', '.join(arguments)});")

    writer.add_operation(emit_expansion, is_opaque)


def emit_recursion(writer: Writer) -> None:
    """Defines and calls a function with tail, accumulator or general recursion."""
    name, depth = writer.make_name("recurse"), writer.make_name("depth")
    kind = writer.rng.choice([UNSIGNED, ULONG])
    declaration, parameter = writer.make_parameter(kind)
    with open_function(
        writer,
        f"{kind.name} {name}(int {depth}, {declaration})",
        Value(depth, INT, 2, is_index=True),
        parameter,
        is_opaque=True,
        linkages=[linkage for linkage in LINKAGES if linkage != ALWAYS_INLINE],
    ):
        writer.emit_statements(0, 2)
        with writer.open_block(f"if ({depth} == 0)"):
            writer.emit_observation(0.8)
            writer.emit_line(f"return {writer.make_exact(kind)};")
        writer.emit_statements(0, 1)
        writer.emit_observation(0.5)
        call = f"{name}({depth} - 1, {writer.make_exact(kind)})"
        if writer.flip_coin(0.5):
            writer.declare_variable(kind, call)
            writer.emit_statements(0, 1)
            writer.emit_observation()
            call = writer.rng.choice([call, writer.make_exact(kind)])
        addend = writer.rng.choice(["", f"{writer.make_exact(kind, 0)} + "])
        writer.emit_line(f"return {addend}{call};")

    def emit_call() -> None:
        depths = ["2", "3", f"(int)({writer.make_operand(0)} & 3)"]
        arguments = f"{writer.rng.choice(depths)}, {writer.make_exact(kind)}"
        writer.declare_variable(kind, f"{name}({arguments})")

    writer.add_operation(emit_call, is_opaque=True)


def emit_setjmp(writer: Writer) -> None:
    """Emits a region that longjmp may leave.

    A local that the region modified would be indeterminate after the jump, so the
    only outer variable that it writes is volatile.
    """
    writer.headers.add("setjmp.h")
    buffer = writer.make_name("buffer")
    writer.define_once(JUMP_IF)
    writer.define_once(f"static jmp_buf {buffer};")
    progress = make_lvalue(writer.make_name("v"), INT, is_addressable=False)
    writer.emit_line(f"volatile int {progress.text} = {writer.make_operand(0)};")

    def emit_jump() -> None:
        writer.emit_line(f"jump_if({writer.make_condition()}, {buffer});")

    with writer.open_block(f"if (!setjmp({buffer}))"):
        writer.scope.make_read_only()
        writer.values.append(progress)
        emit_writes(writer, [progress])
        writer.add_operation(emit_jump, is_opaque=True)
        writer.emit_statements(0, 2)
    with writer.open_block("else", progress):
        writer.emit_observation()
        writer.emit_statements(0, 2)
    writer.values.append(progress)
