"""The format in which the script inside gdb reports what it has read."""

from typing import NamedTuple, TypedDict

#: The last indirection through memory on the path from a variable to a scalar.
ACCESSES = ["direct", "reference", "pointer", "container"]
#: `call` is on the call instruction, and `inside` is a backtrace from observe().
VIEWS = ["call", "inside"]
#: The environment variable that selects the values of read_input().
INPUT_VARIABLE = "DIFFERENTIAL_INPUT"


class Scalar(NamedTuple):
    """A value as gdb shows it. `text` is `<message>` for an error."""

    text: str
    access: str


#: The available scalars of a variable by path, such as `.items[2]`.
Variable = dict[str, Scalar]


class Frame(TypedDict):
    function: str
    line: int
    #: Keyed by `name:line`, with the line of the declaration.
    variables: dict[str, Variable]


class Stop(TypedDict):
    """The state at one call of observe()."""

    call_number: int
    #: A checksum of the arguments of consume() so far.
    checksum: int
    #: The frames of each view, innermost first.
    views: dict[str, list[Frame]]


class Trace(TypedDict):
    """One execution of one build on one input."""

    input_number: int
    #: The address and size of each global variable that is in memory.
    globals: dict[str, tuple[int, int]]
    stops: list[Stop]
