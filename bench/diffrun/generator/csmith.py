"""Csmith's programs, with inputs and with calls of observe() between statements."""

import random
import re
import tempfile
from pathlib import Path

from programs import run

# A jump could bypass a declaration, and the active member of a union is unknown.
OPTIONS = """--concise --no-checksum --no-argc --no-jumps --no-unions --no-packed-struct
    --max-funcs 4 --max-block-depth 3 --max-block-size 3 --max-expr-complexity 4
    --max-array-dim 2 --max-array-len-per-dim 3 --max-struct-fields 4""".split()

STATEMENT = re.compile(r" {4,}(?:for \([glp]_|if \(|return |[(+-]|[glp]_\d)")
INTEGER_GLOBAL = re.compile(r"^static u?int\d+_t (g_\d+) =", re.MULTILINE)
STATEMENT_COUNTS = range(40, 400)
INPUT_COUNT = 3


def insert_observations(text: str, rng: random.Random) -> str:
    """Inserts calls before some statements, but never between a head and its body."""
    lines = ["void observe(void); long read_input(long);"]
    for line in text.splitlines():
        is_body = not lines[-1].rstrip().endswith((";", "{", "}"))
        if STATEMENT.match(line) and not is_body and rng.random() < 0.35:
            lines.append(line[: len(line) - len(line.lstrip())] + "observe();")
        if line.strip():
            lines.append(line)
    return "\n".join(lines) + "\n"


def insert_inputs(text: str) -> str:
    """Makes main overwrite the first integer globals with values from the input."""
    names = INTEGER_GLOBAL.findall(text)[:INPUT_COUNT]
    assignments = "".join(f"    {name} = read_input({name});\n" for name in names)
    return text.replace("    func_1();\n", assignments + "    func_1();\n")


def generate_csmith_program(rng: random.Random) -> str:
    """Returns a program whose number of statements is in STATEMENT_COUNTS."""
    # Csmith writes a file to its working directory.
    with tempfile.TemporaryDirectory() as directory:
        while True:
            seed = str(rng.getrandbits(31))
            text = run(["csmith", "--seed", seed, *OPTIONS], cwd=Path(directory))
            if text.count(";\n") in STATEMENT_COUNTS:
                return insert_inputs(insert_observations(text, rng))
