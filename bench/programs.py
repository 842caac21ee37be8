"""The programs that benchmarks build, fetched as Debian source packages."""

import json
import os
import re
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

DRIVERS = Path(__file__).resolve().parent / "programs"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "salvor"


def run(command: Sequence[str | Path], cwd: Path | None = None) -> str:
    """Returns the output of a command, or raises an error that quotes it."""
    done = subprocess.run(
        command, cwd=cwd, capture_output=True, text=True, errors="replace"
    )
    if done.returncode:
        words = " ".join(map(str, command))
        raise RuntimeError(f"{words}: exit status {done.returncode}\n{done.stderr}")
    return done.stdout


def source_apt() -> list[str]:
    """An apt-get for source packages, which leaves the system's lists alone."""
    parts, lists = CACHE / "apt/parts", CACHE / "apt/lists"
    parts.mkdir(parents=True, exist_ok=True)
    (lists / "partial").mkdir(parents=True, exist_ok=True)
    system = Path("/etc/apt")
    for path in [*system.glob("sources.list"), *system.glob("sources.list.d/*")]:
        text = re.sub(r"(?m)^Types:.*", "Types: deb-src", path.read_text())
        (parts / path.name).write_text(re.sub(r"(?m)^deb ", "deb-src ", text))
    return [
        "apt-get",
        f"-oDir::Etc::sourcelist={os.devnull}",
        f"-oDir::Etc::sourceparts={parts}",
        f"-oDir::State::lists={lists}",
        f"-oDir::Cache={CACHE / 'apt'}",
    ]


def fetch(package: str) -> Path:
    """The unpacked upstream source of a package, downloaded on first use."""
    folder = CACHE / "source" / package
    tree = folder / "tree"
    if not tree.exists():
        folder.mkdir(parents=True, exist_ok=True)
        apt = source_apt()
        run([*apt, "update"])
        run([*apt, "source", "--download-only", package], cwd=folder)
        description = max(folder.glob("*.dsc"))
        run(["dpkg-source", "--skip-patches", "-x", description, tree])
    return tree


@dataclass(frozen=True)
class Program:
    """A program whose output depends on nothing but its arguments."""

    name: str
    package: str
    pattern: str
    flags: tuple[str, ...]
    driver: str | None = None
    excluded: tuple[str, ...] = ()
    inputs: tuple[str, ...] = ()
    #: The arguments that precede the inputs.
    options: tuple[str, ...] = ()
    #: Writes the files that the package's own build would generate in its tree.
    generate_files: Callable[[Path], None] | None = None

    @property
    def tree(self) -> Path:
        """The folder that the flags are relative to."""
        tree = fetch(self.package)
        if self.generate_files:
            self.generate_files(tree)
        return tree

    @property
    def compiler(self) -> str:
        return "clang++-22" if self.pattern.endswith(".cpp") else "clang-22"

    def sources(self) -> list[Path]:
        own = [p for p in self.tree.glob(self.pattern) if p.name not in self.excluded]
        return sorted(own) + ([DRIVERS / self.driver] if self.driver else [])

    def arguments(self, rounds: int = 1) -> list[str]:
        """The arguments that run the workload the given number of times."""
        inputs = [str(DRIVERS / name) for name in self.inputs]
        return [*self.options, *inputs, str(rounds)]


def generate_jq_headers(tree: Path) -> None:
    """Embeds src/builtin.jq as a string literal, and defines the version."""
    builtins = (tree / "src/builtin.jq").read_text()
    headers = {
        "builtin.inc": json.dumps(builtins),
        "version.h": '#define JQ_VERSION "benchmark"',
    }
    for name, text in headers.items():
        if not (tree / "src" / name).exists():
            (tree / "src" / name).write_text(text + "\n")


#: The programs that Salvor was developed against.
DEVELOPMENT_PROGRAMS = [
    Program(
        "lua",
        "lua5.4",
        "src/*.c",
        # Without these, Lua's hashing and sorting depend on addresses and time.
        (
            "-Dluai_makeseed(L)=1",
            "-Dl_randomizePivot()=0",
            "-DSTRCACHE_N=1",
            "-DSTRCACHE_M=2",
        ),
        excluded=("luac.c",),
        inputs=("workload.lua",),
    ),
    Program("minpack", "cminpack", "*[!_].c", ("-I.",), "fit_curves.c"),
    Program(
        "yaml-cpp",
        "yaml-cpp",
        "src/*.cpp",
        ("-Iinclude", "-std=c++17", "-DNDEBUG", "-include", "cstdint"),
        "round_trip.cpp",
    ),
    Program("zlib", "zlib", "*.c", ("-I.", "-DHAVE_UNISTD_H"), "compress_text.c"),
]

PROGRAMS = [
    *DEVELOPMENT_PROGRAMS,
    Program(
        "box2d",
        "box2d",
        "src/*/*.cpp",
        # Contraction would let the optimizer round differently from -O0.
        ("-Iinclude", "-Isrc", "-DNDEBUG", "-ffp-contract=off"),
        "simulate_bodies.cpp",
    ),
    Program(
        "jq",
        "jq",
        "src/*.c",
        (
            "-I.",
            "-std=gnu99",
            "-D_GNU_SOURCE",
            "-DIEEE_8087",
            *(f"-DHAVE_{name}" for name in "ALLOCA_H FLOOR MKSTEMP SQRT".split()),
            # Deleting an unused allocation would shift all later heap addresses.
            "-fno-builtin-malloc",
        ),
        excluded=("inject_errors.c",),
        inputs=("summarize_orders.jq",),
        options=("--null-input", "--from-file", "--args"),
        generate_files=generate_jq_headers,
    ),
]

#: Vectorized code that Salvor was not developed against. It is one header.
NUMERIC = Program("stb", "libstb", "none", ("-I.",), "resize_image.c")
