"""The statements that every C++ program adds to those of C."""

from .expressions import INT, TYPES, ULONG, make_lvalue
from .statements import C_STATEMENTS, emit_assignment, emit_loop
from .writer import Statement, Writer

GUARD = """\
struct Guard {
  int id;
  ~Guard() {
    observe();
  }
};"""
TALLY = """\
struct Tally {
  unsigned long sum;
  unsigned step;
  void add(unsigned times) {
    sum += step * times;
    observe();
  }
};"""
THROW_IF = """\
__attribute__((noinline)) void throw_if(bool condition, int code) {
  if (condition) throw code;
}"""


def emit_throw(writer: Writer) -> None:
    writer.define_once(THROW_IF)
    writer.emit_line(f"throw_if({writer.make_condition()}, {writer.make_operand()});")


def emit_try(writer: Writer) -> None:
    # clang puts the caught value in the scope around the handler.
    writer.emit_line("{")
    with writer.open_block("try"):
        for _ in range(2):
            emit_assignment(writer)
            emit_throw(writer)
            writer.emit_statements(0, 1)
    code = writer.make_name("code")
    with writer.open_block(f"catch (int {code})", make_lvalue(code, INT)):
        writer.scope.allows_yield = False
        writer.emit_observation()
        writer.emit_statements(0, 2)
    writer.emit_line("}")
    writer.emit_observation()


def emit_guarded_block(writer: Writer) -> None:
    """Emits the statements that follow an object whose destructor calls observe().

    Their own block ends the scope of their variables together with the lifetime.
    """
    with writer.open_block(""):
        writer.emit_statements()
        if writer.scope.allows_opaque and writer.flip_coin(0.6):
            emit_throw(writer)


def emit_destructor(writer: Writer) -> None:
    writer.define_once(GUARD)
    with writer.open_block(""):
        writer.emit_line(f"Guard {writer.make_name('g')}{{{writer.make_exact(INT)}}};")
        emit_guarded_block(writer)


def emit_method_call(writer: Writer) -> None:
    writer.define_once(TALLY)
    name = writer.make_name("t")
    start, step = writer.make_operand(), writer.make_operand(0)
    writer.emit_line(f"Tally {name}{{{start}, {step}}};")
    writer.emit_line(f"{name}.add({writer.make_operand(0)});")
    writer.values.append(make_lvalue(f"{name}.sum", ULONG))


def emit_alias(writer: Writer) -> None:
    target, name = writer.choose_object(*TYPES), writer.make_name("alias")
    writer.emit_line(f"auto &{name} = {target.text};")
    writer.values.append(make_lvalue(name, target.type))


def emit_range_loop(writer: Writer) -> None:
    name, array = writer.make_name("each"), writer.rng.choice(["table", "fixed"])
    emit_loop(writer, f"for (int {name} : {array})", make_lvalue(name, INT))


def emit_yield(writer: Writer) -> None:
    writer.emit_line(f"co_yield {writer.make_operand()};")


CXX_STATEMENTS = [
    *C_STATEMENTS,
    Statement(emit_alias),
    Statement(emit_yield, 8, True, precondition=lambda scope: scope.allows_yield),
    Statement(emit_throw, is_opaque=True),
    Statement(emit_method_call, is_opaque=True),
    Statement(emit_try, 3, is_opaque=True, is_compound=True),
    Statement(emit_destructor, 2, is_opaque=True, is_compound=True),
    Statement(emit_range_loop, 2, is_opaque=True, is_compound=True),
]
