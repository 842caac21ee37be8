"""Compiles a program in each configuration, and compares machine code."""

import struct
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from .process import run_tool

STOCK_COMPILER = ["clang-22"]
TARGETS = ["x86_64-pc-linux-gnu", "aarch64-linux-gnu", "armv7-linux-gnueabihf"]
OPTIMIZED_LEVELS = ["O1", "O2", "O3", "Os", "Og"]
MODE_FLAGS: dict[str, list[str]] = {
    "plain": [],
    "lto": ["-flto"],
    "thinlto": ["-flto=thin"],
    "lldb": ["-glldb"],
    "asan": ["-fsanitize=address"],
    "ubsan": ["-fsanitize=undefined"],
    "x86-64-v3": ["-march=x86-64-v3"],
    "keep": ["-fkeep-variables"],
}

# Contraction would let constant folding round differently from -O0.
COMMON_FLAGS = ["-g", "-ffp-contract=off", "-isystem/usr/include/csmith"]
COMMON_FLAGS += ["-fuse-ld=lld", "-Wl,--build-id=none,--threads=1"]
CXX_FLAGS = ["-std=gnu++20", "-lstdc++"]
REFERENCE_FLAGS = ["-O0", "-ftrivial-auto-var-init=pattern"]
REFERENCE_FLAGS += ["-fsanitize=undefined", "-fsanitize-trap=undefined"]
# The traps catch a missing return value only in C++.
REFERENCE_FLAGS += ["-Wno-everything", "-Werror=return-type"]

PT_LOAD = 1
#: The fields that are read of the ELF header and of a program header, by ELF class.
ELF_LAYOUTS = {1: ("<28xI10xHH6x", "<II8xI"), 2: ("<32xQ14xHH6x", "<I4xQ16xQ")}


class Configuration(NamedTuple):
    """One way to build a program."""

    mode: str
    level: str

    def __str__(self) -> str:
        return " ".join(self.get_flags())

    def get_flags(self) -> list[str]:
        return [f"-{self.level}", *MODE_FLAGS[self.mode]]


def read_loaded_segments(program: Path) -> list[bytes]:
    """Returns the PT_LOAD segments without the ELF header, which locates sections."""
    image = program.read_bytes()
    elf_header, program_header = ELF_LAYOUTS[image[4]]
    table, entry_size, count = struct.unpack_from(elf_header, image)
    entries = range(table, table + entry_size * count, entry_size)
    return [
        image[:offset + size][max(offset, struct.calcsize(elf_header)):]
        for kind, offset, size in (
            struct.unpack_from(program_header, image, entry) for entry in entries
        )
        if kind == PT_LOAD
    ]


def build_runtime(output_directory: Path, target: str) -> Path:
    """Returns the object file with observe() and the other opaque functions."""
    source, output = Path(__file__).with_name("runtime.c"), output_directory / "rt.o"
    flags = [f"--target={target}", "-O1", "-g", "-c", str(source), "-o", str(output)]
    run_tool([*STOCK_COMPILER, *flags])
    return output


@dataclass(frozen=True)
class Builder:
    """Builds executables. Each method raises ToolError if the compiler fails."""

    compiler: list[str]
    extra_flags: list[str]
    target: str
    runtime: Path

    @property
    def is_32_bit(self) -> bool:
        return self.target.startswith("armv7")

    def build_reference(self, source: Path, output: Path) -> None:
        self._build([*STOCK_COMPILER, *REFERENCE_FLAGS], source, output)

    def build_subject(
        self, source: Path, configuration: Configuration, output: Path
    ) -> None:
        self._build([*self.compiler, *self._get_flags(configuration)], source, output)

    def has_stock_code(
        self, source: Path, configuration: Configuration, program: Path
    ) -> bool:
        """Returns False if `program` should have stock clang's code but does not."""
        flags = self._get_flags(configuration)
        may_differ = any(flag.startswith("-fkeep-variables") for flag in flags)
        if may_differ or self.compiler == STOCK_COMPILER:
            return True
        stock_program = program.with_name("stock")
        self._build([*STOCK_COMPILER, *flags], source, stock_program)
        return read_loaded_segments(stock_program) == read_loaded_segments(program)

    def _get_flags(self, configuration: Configuration) -> list[str]:
        return [*configuration.get_flags(), "-w", *self.extra_flags]

    def _build(self, command: list[str], source: Path, output: Path) -> None:
        command = [*command, f"--target={self.target}", *COMMON_FLAGS]
        command += [str(source), str(self.runtime), "-o", str(output)]
        if source.suffix == ".cpp":
            command += CXX_FLAGS
            # gdb rejects the form of DW_AT_object_pointer that lldb gets in DWARF 5.
            if "-glldb" in command:
                command.append("-gdwarf-4")
        # The widest integers take two registers on every target.
        if self.is_32_bit:
            command.append("-D__int128=long long")
        run_tool(command)
