"""Assembles a program from several idioms and a main() that calls them."""

import random

from .mutator import Mutator
from .scopes import MUTABLE_MARKER
from .templates import COMMON_IDIOMS, CXX_IDIOMS, expand_template, instantiate_idiom

PRELUDE = """\
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#define NOINLINE __attribute__((noinline))
{linkage}void observe(void);
{linkage}void consume(long);
{linkage}long read_input(long);
{linkage}void touch(void *);
${{static ;}}uint32_t verbosity;
${{static ;}}uint32_t event_count;
${{static ;}}uint16_t last_event;
${{static;static;static NOINLINE}} uint32_t next_random(uint32_t *state) {{
  *state = *state * 1664525u + 1013904223u;
  return *state >> 12;
}}"""
CALL_PATTERNS = [
    "  result = result * 3 + {entry}(seed);",
    "  result ^= {entry}(seed + result);",
    "  result += {entry}(${{0..999}});\n  result ^= {entry}(seed);",
    "  for (int pass = 0; pass < 2; pass++) {{\n"
    "    result += {entry}(seed + pass);\n  }}",
]


def choose_idioms(
    allowed: list[str], count: int, is_cxx: bool, rng: random.Random
) -> list[str]:
    """Ignores `allowed` if none of it is valid in the language."""
    valid = [*COMMON_IDIOMS, *CXX_IDIOMS] if is_cxx else COMMON_IDIOMS
    candidates = [name for name in valid if name in allowed] or [*valid]
    rng.shuffle(candidates)
    # Two thirds of a C++ program use C++, if enough such idioms are allowed.
    cxx_count = count - count // 3
    preferred = [name for name in candidates if name in CXX_IDIOMS][:cxx_count]
    return [*preferred, *(name for name in candidates if name not in preferred)][:count]


def make_main(idioms: list[str], rng: random.Random) -> list[str]:
    lines = [
        "int main(void) {",
        "  uint32_t seed = read_input(${1..9999});",
        "  verbosity = read_input(${0..255});",
        "  uint32_t result = 0;",
    ]
    for name in idioms:
        entry = f"run_{name.replace('-', '_')}"
        lines.append(rng.choice(CALL_PATTERNS).format(entry=entry))
    lines += ["  observe();", "  consume(result);", "  ? consume(event_count);"]
    lines += ["  ? consume(last_event);", "  return 0;", "}"]
    return expand_template("\n".join(lines), rng)


def compose_program(
    seed: int, is_cxx: bool, allowed_idioms: list[str], idiom_count: int
) -> tuple[str, list[str]]:
    """Returns the source text, and the names of the idioms in it."""
    rng = random.Random(f"idioms {seed} {is_cxx}")
    idioms = choose_idioms(allowed_idioms, idiom_count, is_cxx, rng)
    mutator, body = Mutator(rng), []
    for name in idioms:
        body += ["", *mutator.mutate_lines(instantiate_idiom(name, rng))]
    prelude = PRELUDE.format(linkage='extern "C" ' if is_cxx else "")
    lines = [
        f"// Idioms: {', '.join(idioms)}",
        *expand_template(prelude, rng),
        *mutator.helper_lines,
        *body,
        "",
        *make_main(idioms, rng),
    ]
    return "\n".join(lines).replace(MUTABLE_MARKER, "") + "\n", idioms
