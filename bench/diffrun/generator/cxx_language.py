"""Features of the C++ language: references, lambdas, classes and coroutines."""

from collections.abc import Iterator
from contextlib import contextmanager

from .cxx_statements import emit_guarded_block, emit_yield
from .expressions import ELEMENT_TYPES, INT, LONG, Type, Value, make_lvalue
from .functions import EXTERNAL, emit_writes, open_function
from .memory import emit_output_call
from .statements import declare_trip_count, emit_loop, make_counted_loop
from .statements import make_trip_count
from .writer import Writer

SELECT_MINIMUM = """\
template <class T> T &select_minimum(T &left, T &right) {
  return right < left ? right : left;
}"""
REPEAT = """\
template <class Body> void repeat(int count, Body body) {
  for (int index = 0; index < count; ++index)
    body(index);
}"""
OVERRIDE = """\
template <class T> struct Override {
  T &target;
  T saved;
  Override(T &variable, T value) : target(variable), saved(variable) {
    variable = value;
  }
  ~Override() {
    target = saved;
  }
};"""
SCOPE_EXIT = """\
template <class Body> struct ScopeExit {
  Body body;
  ~ScopeExit() {
    body(0);
  }
};"""
GENERATOR = """\
struct Generator {
  struct promise_type {
    long current = 0;
    Generator get_return_object() {
      return {std::coroutine_handle<promise_type>::from_promise(*this)};
    }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(long value) noexcept {
      current = value;
      return {};
    }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> handle;
  bool advance() {
    handle.resume();
    return !handle.done();
  }
  ~Generator() {
    handle.destroy();
  }
};"""


def emit_reference(writer: Writer) -> None:
    """Passes objects by reference, or binds a reference that is chosen at run time."""
    if writer.flip_coin(0.5):
        emit_output_call(writer, by_reference=True)
        return
    first = writer.choose_object(*ELEMENT_TYPES)
    second = writer.choose_object(first.type)
    if writer.flip_coin(0.5):
        writer.define_once(SELECT_MINIMUM)
        referent = f"select_minimum({first.text}, {second.text})"
    else:
        referent = f"{writer.make_condition(0)} ? {first.text} : {second.text}"
    alias = make_lvalue(writer.make_name("alias"), first.type)
    writer.emit_line(f"{first.type.name} &{alias.text} = {referent};")
    writer.values.append(alias)
    emit_writes(writer, [alias])


@contextmanager
def open_lambda(
    writer: Writer, head: str, parameter: Value, tail: str, is_opaque: bool
) -> Iterator[None]:
    """Opens the body of a lambda, which cannot jump to the enclosing function."""
    with writer.open_block(head, parameter, tail=tail):
        writer.scope.exits = []
        writer.scope.allows_yield = False
        writer.scope.allows_opaque = is_opaque
        yield


def emit_lambda(writer: Writer) -> None:
    """Defines a lambda, and calls it directly or from a function template."""
    name, is_opaque = writer.make_name("lambda"), writer.choose_opacity()
    outputs = [writer.choose_target() for _ in range(writer.rng.randint(1, 2))]
    declaration, parameter = writer.make_parameter(INT)
    capture, specifier = writer.rng.choice([("&", "")] * 4 + [("=", " mutable")])
    head = f"auto {name} = [{capture}]({declaration}){specifier} -> int"
    with open_lambda(writer, head, parameter, ";", is_opaque):
        writer.scope.exits = [f"return {parameter.text};"]
        emit_writes(writer, outputs)
        writer.emit_line(f"return {writer.make_operand()};")

    def emit_call() -> None:
        if writer.flip_coin(0.4):
            writer.define_once(REPEAT)
            writer.emit_line(f"repeat({make_trip_count(writer)}, {name});")
        else:
            writer.declare_variable(INT, f"{name}({writer.make_operand()})")

    writer.add_operation(emit_call, is_opaque)


def emit_scope_guard(writer: Writer) -> None:
    """Emits a block at whose end a destructor modifies an outer variable."""
    target, name = writer.choose_object(*ELEMENT_TYPES), writer.make_name("guard")
    allows_opaque = writer.scope.allows_opaque
    with writer.open_block(""):
        if writer.flip_coin(0.5):
            writer.define_once(OVERRIDE)
            arguments = f"{target.text}, {writer.make_exact(target.type)}"
            writer.emit_line(f"Override<{target.type.name}> {name}({arguments});")
        else:
            writer.define_once(SCOPE_EXIT)
            declaration, parameter = writer.make_parameter(INT)
            head = f"ScopeExit {name}{{[&]({declaration})"
            # A destructor must not throw, so observe() is its only opaque call.
            with open_lambda(writer, head, parameter, "};", is_opaque=False):
                emit_writes(writer, [target])
                writer.scope.allows_opaque = allows_opaque
                writer.emit_observation(0.5)
        emit_guarded_block(writer)


def define_class(
    writer: Writer, members: list[Value], methods: list[str], is_opaque: bool
) -> str:
    """Defines a class whose constructor and `methods` take one `int`."""
    name = writer.make_name("Class")
    with writer.open_definition(is_opaque):
        with writer.open_block(f"struct {name}", tail=";"):
            for member in members:
                writer.emit_line(f"{member.type.name} {member.text};")
            declaration, parameter = writer.make_parameter(INT)
            initializers = ", ".join(
                f"{member.text}({writer.rng.choice(['0', '1', parameter.text])})"
                for member in members
            )
            head = f"{name}({declaration}) : {initializers}"
            with writer.open_block(head, *members, parameter):
                writer.emit_observation(0.2)
            for method in methods:
                specifier = writer.rng.choice([""] * 4 + ["virtual ", f"{EXTERNAL} "])
                declaration, parameter = writer.make_parameter(INT)
                head = f"{specifier}int {method}({declaration})"
                with writer.open_block(head, *members, parameter):
                    writer.scope.exits = ["return 0;"]
                    emit_writes(writer, writer.rng.sample(members, 2))
                    writer.emit_line(f"return {writer.make_operand()};")
    return name


def emit_class(writer: Writer) -> None:
    """Defines a small class, constructs an object and calls its methods."""
    is_opaque = writer.choose_opacity()
    kinds = writer.rng.choices(ELEMENT_TYPES, k=writer.rng.randint(2, 3))
    members = [make_lvalue(writer.make_name("m"), kind) for kind in kinds]
    methods = [writer.make_name("method") for _ in range(writer.rng.randint(1, 2))]
    class_name = define_class(writer, members, methods, is_opaque)
    name = writer.make_name("object")
    writer.emit_line(f"{class_name} {name}({writer.make_exact(INT)});")
    writer.values.extend(make_lvalue(f"{name}.{m.text}", m.type) for m in members)

    def emit_call() -> None:
        with writer.open_optional_branch():
            call = f"{name}.{writer.rng.choice(methods)}({writer.make_operand()})"
            writer.declare_variable(INT, call)

    writer.add_operation(emit_call, is_opaque)


def emit_bindings(writer: Writer, source: str, kinds: list[Type], form: str) -> None:
    """Binds names to the parts of `source`; `form` is `auto` or `auto &`."""
    names = [writer.make_name("b") for _ in kinds]
    writer.emit_line(f"{form} [{', '.join(names)}] = {source};")
    bindings = [make_lvalue(name, kind) for name, kind in zip(names, kinds)]
    writer.values.extend(bindings)
    emit_writes(writer, bindings[:1])


def emit_structured_binding(writer: Writer) -> None:
    """Decomposes a structure or an array, by value or by reference."""
    name = writer.make_name("s")
    kinds = writer.rng.choices(ELEMENT_TYPES, k=writer.rng.randint(2, 3))
    if writer.flip_coin(0.3):
        kinds = kinds[:1] * len(kinds)
        declarator = f"{kinds[0].name} {name}[{len(kinds)}]"
        first_part = f"{name}[0]"
    else:
        structure = writer.make_name("Parts")
        fields = " ".join(f"{kind.name} m{n};" for n, kind in enumerate(kinds))
        writer.define_once(f"struct {structure} {{ {fields} }};")
        declarator, first_part = f"{structure} {name}", f"{name}.m0"
    items = ", ".join(writer.make_exact(kind) for kind in kinds)
    writer.emit_line(f"{declarator} = {{{items}}};")
    writer.values.append(make_lvalue(first_part, kinds[0]))
    emit_bindings(writer, name, kinds, writer.rng.choice(["auto", "auto &"]))


def emit_coroutine(writer: Writer) -> None:
    """Defines a generator, and a loop that resumes it and may destroy it early."""
    writer.headers.add("coroutine")
    writer.define_once(GENERATOR)
    function, name = writer.make_name("generate"), writer.make_name("generator")
    kinds = writer.rng.choices(ELEMENT_TYPES, k=2)
    declarations, parameters = zip(*map(writer.make_parameter, kinds))
    with open_function(
        writer,
        f"Generator {function}({', '.join(declarations)})",
        *parameters,
        is_opaque=True,
        linkages=["static", EXTERNAL],
    ):
        writer.scope.allows_yield = True
        writer.scope.exits = ["co_return;"]
        state = writer.declare_variable(LONG, writer.make_operand())
        writer.emit_statements(0, 2)
        with writer.open_block(*make_counted_loop(writer, declare_trip_count(writer))):
            emit_writes(writer, [state])
            writer.emit_observation(0.7)
            emit_yield(writer)
            writer.emit_observation(0.5)
        writer.emit_observation()
    with writer.open_block(""):
        arguments = ", ".join(writer.make_exact(kind) for kind in kinds)
        writer.emit_line(f"Generator {name} = {function}({arguments});")
        # As in emit_guarded_block: destroying the coroutine may call observe().
        with writer.open_block(""):
            item = writer.make_name("item")
            emit_loop(
                writer,
                f"while ({name}.advance())",
                make_lvalue(item, LONG),
                first_lines=[f"long {item} = {name}.handle.promise().current;"],
            )
