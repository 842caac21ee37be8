"""Reads the templates in library/, and expands their random parameters.

docs/differential.md describes the syntax and what a template must guarantee.
"""

import random
import re
from pathlib import Path

LIBRARY_DIRECTORY = Path(__file__).with_name("library")
UNSIGNED_TYPES = "uint8_t;uint16_t;uint32_t;uint32_t;uint64_t;uint64_t"
SIGNED_TYPES = "int8_t;int16_t;int32_t;int32_t;int64_t"
#: The choices for parameters that have one value throughout a template.
PREDEFINED_PARAMETERS = {
    "U": UNSIGNED_TYPES,
    "V": UNSIGNED_TYPES,
    "W": "uint32_t;uint64_t",
    "S": SIGNED_TYPES,
    "I": "int;int;unsigned;long;size_t;short;uint8_t",
    "J": "int;int;long;short;int8_t",
    "F": "float;double",
}
#: The choices for parameters that have another value at each use.
PER_USE_PARAMETERS = {
    "FUNCTION": "static;static;static inline;static NOINLINE;static NOINLINE;NOINLINE",
    "METHOD": ";;NOINLINE",
    "OP": "+;-;^;^;|",
    "ODD": "3u;5u;31u;33u;131u;65599u;16777619u;2654435761u",
}
PLACEHOLDER = re.compile(r"\$\{(?:(\w+)=)?([^{}]*)\}|\$([A-Z]+)")
OPTIONAL_PREFIX = re.compile(r"^( *)\? ")


def list_idioms(suffix: str) -> list[str]:
    paths = LIBRARY_DIRECTORY.glob(f"*{suffix}")
    return sorted(path.name.removesuffix(suffix) for path in paths)


#: These compile as both C and C++.
COMMON_IDIOMS = list_idioms(".c.in")
CXX_IDIOMS = list_idioms(".cpp.in")
IDIOM_NAMES = [*COMMON_IDIOMS, *CXX_IDIOMS]


def choose_value(choices: str, rng: random.Random) -> str:
    """`choices` is an inclusive range `1..9`, or alternatives such as `a;b;c`."""
    if bounds := re.fullmatch(r"(\d+)\.\.(\d+)", choices):
        return str(rng.randint(int(bounds[1]), int(bounds[2])))
    return rng.choice(choices.split(";"))


def expand_template(text: str, rng: random.Random) -> list[str]:
    """Returns the lines of `text` with a random value for each placeholder."""
    parameters = {
        name: choose_value(choices, rng)
        for name, choices in PREDEFINED_PARAMETERS.items()
    }

    def expand_placeholder(match: re.Match[str]) -> str:
        defined_name, choices, used_name = match.groups()
        if used_name in parameters:
            return parameters[used_name]
        value = choose_value(choices or PER_USE_PARAMETERS[used_name], rng)
        # An alternative may use a parameter.
        value = PLACEHOLDER.sub(expand_placeholder, value)
        if defined_name:
            parameters[defined_name] = value
        return value

    return [
        PLACEHOLDER.sub(expand_placeholder, OPTIONAL_PREFIX.sub(r"\1", line))
        for line in text.splitlines()
        if not OPTIONAL_PREFIX.match(line) or rng.random() < 0.6
    ]


def instantiate_idiom(name: str, rng: random.Random) -> list[str]:
    suffix = ".cpp.in" if name in CXX_IDIOMS else ".c.in"
    return expand_template((LIBRARY_DIRECTORY / f"{name}{suffix}").read_text(), rng)
