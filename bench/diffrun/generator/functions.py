"""Function definitions with random bodies, for features to call."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from .expressions import Value
from .writer import Writer

ALWAYS_INLINE = "static inline __attribute__((always_inline))"
EXTERNAL = "__attribute__((noinline))"
LINKAGES = ["static", ALWAYS_INLINE, "static __attribute__((noinline))", EXTERNAL]
INLINABLE_LINKAGES = ["static", "static", ALWAYS_INLINE]


@contextmanager
def open_function(
    writer: Writer,
    declarator: str,
    *parameters: Value,
    is_opaque: bool,
    linkages: Sequence[str] = (*INLINABLE_LINKAGES, *LINKAGES),
) -> Iterator[None]:
    """Opens the body of a new file-scope function."""
    with writer.open_definition(is_opaque):
        head = f"{writer.rng.choice(linkages)} {declarator}"
        with writer.open_block(head, *parameters):
            yield


def emit_writes(writer: Writer, outputs: Sequence[Value]) -> None:
    """Emits random statements, among which each of `outputs` may be modified."""
    writer.emit_statements(0, 1)
    for output in outputs:
        with writer.open_optional_branch():
            if writer.flip_coin(0.5):
                writer.emit_update(output)
            else:
                writer.emit_assignment(output)
        writer.emit_observation(0.4)
    writer.emit_statements(0, 1)
