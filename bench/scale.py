#!/usr/bin/env python3
"""Compiles functions of extreme shapes at two sizes, beside stock clang."""

import argparse
import shlex
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from large import MODES
from timed_cc import compile_with

HERE = Path(__file__).resolve().parent
PRELUDE = "long step(long); void touch(long *);\n"


def long_function(size: int) -> Iterator[str]:
    yield "long run(long a, long b) { long c = 0, kept = 0;"
    for i in range(size):
        yield f"c = step(a + {i}); if (c > b) a += c; else kept = b ^ c;"
        yield "touch(&kept);" if i % 8 == 0 else ""
    yield "return a; }"


def variables(size: int) -> Iterator[str]:
    yield "long run(long v0) {"
    for i in range(1, size):
        value = f"v{i - 1} + v{i // 2}"
        yield f"long v{i} = {f'step({value})' if i % 4 == 0 else value};"
    yield f"return v{size - 1}; }}"


def addressed_variables(size: int) -> Iterator[str]:
    yield "long run(long a) {"
    for i in range(size):
        yield f"long v{i} = a; touch(&v{i}); a += v{i}; v{i} = {i};"
    yield "return a; }"


def switch(size: int) -> Iterator[str]:
    yield "long run(long a, long b) { long c = 0; switch (step(a)) {"
    for i in range(size):
        yield f"case {i}: {{ long d = b * {i + 2}; c = step(d); a += c; break; }}"
    yield "} return step(a); }"


def inlining(size: int) -> Iterator[str]:
    head = "static inline __attribute__((always_inline)) long"
    yield f"{head} f0(long a) {{ return step(a); }}"
    for i in range(1, size):
        yield f"{head} f{i}(long a) {{ long b = step(a); return f{i - 1}(b + 1) + a; }}"
    yield f"long run(long a) {{ return f{size - 1}(a); }}"


def loop_nest(size: int) -> Iterator[str]:
    yield "long run(long a) { long sum = 0;"
    for i in range(size):
        yield f"for (long i{i} = 0; i{i} < step(a); ++i{i}) {{ sum += i{i};"
    yield "}" * size + "return sum; }"


def irreducible(size: int) -> Iterator[str]:
    yield "long run(long a, long b) { long c = 0;"
    for i in range(size):
        yield f"l{i}: c = step(a + {i}); a ^= c;"
        yield f"if (c > b) goto l{(7 * i + 3) % size};"
    yield "return a; }"


#: Each shape with its larger size. The smaller is a tenth of it.
SHAPES: dict[str, tuple[Callable[[int], Iterator[str]], int]] = {
    "branches": (long_function, 4000),
    "variables": (variables, 10000),
    "addressed": (addressed_variables, 2000),
    "cases": (switch, 10000),
    "inlining": (inlining, 500),
    "loops": (loop_nest, 200),
    "irreducible": (irreducible, 3000),
}


def measure(compilers: list[str], text: str) -> list[str]:
    """Stock's seconds, and each compiler's time and memory as a ratio to stock's."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "shape.c")
        source.write_text(text)
        words = ["-O2", "-g", "-fbracket-depth=1000", "-c", str(source)]
        words += ["-o", f"{folder}/shape.o"]
        time, peak, code = compile_with("clang-22", words)
        cells = [f"{time:.2f}"]
        for compiler in compilers:
            own_time, own_peak, own_code = compile_with(compiler, words)
            if own_code != code and "-fkeep-variables" not in compiler:
                raise SystemExit("scale.py: the code differs from stock clang's")
            cells.append(f"{own_time / time:.2f}, {own_peak / peak:.2f}")
    return cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--build", type=Path, default=HERE.parent / "build", help="Salvor's folder")
    add("--shape", action="append", choices=SHAPES)
    add("--mode", action="append", choices=MODES)
    options = parser.parse_args()
    modes = options.mode or list(MODES)
    salvor = shlex.quote(str(options.build / "bin/salvor"))
    compilers = [f"{salvor} cc {MODES[mode]}" for mode in modes]
    print(f"| | Stock's seconds | {' | '.join(f'{m}: time, memory' for m in modes)} |")
    print("|---" * (2 + len(modes)) + "|")
    for name in options.shape or SHAPES:
        write, largest = SHAPES[name]
        for size in largest // 10, largest:
            cells = measure(compilers, PRELUDE + "\n".join(write(size)))
            print(f"| {size:,} {name} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
