#!/usr/bin/python3
"""timed_cc.py LOG STOCK COMPILER ARGS...

Stands in for COMPILER in a build. Each object file is made with STOCK at the
same time, so that both meet one load, and LOG gets a line of JSON that
compares the two.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path


def contents_of(path: str) -> bytes:
    """An object's sections and relocations, without debug info or what it shifts."""
    bare = subprocess.check_output(["llvm-objcopy-22", "--strip-debug", path, "-"])
    text = subprocess.check_output(["llvm-objdump-22", "-s", "-r", "-"], input=bare)
    numbered = rb"\.(rela?\.|symtab|strtab|group|llvm_addrsig|llvm\.call-graph)"
    return re.sub(rb"Contents of section " + numbered + rb".*\n( .*\n)*", b"", text)


def compile_with(compiler: str, words: list[str]) -> tuple[float, int, bytes]:
    """Returns the CPU time, the peak memory and the object's contents."""
    child = subprocess.Popen([*shlex.split(compiler), *words])
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        sys.exit(child.returncode)
    code = contents_of(words[words.index("-o") + 1])
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss, code


def main() -> None:
    log, stock, compiler, *words = sys.argv[1:]
    if "-c" not in words or "-o" not in words or "conftest" in " ".join(words):
        sys.exit(subprocess.call([*shlex.split(compiler), *words]))
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
        elsewhere = [
            f"{folder}/stock{option}" if option in ("-o", "-MF") else word
            for option, word in zip(["", *words], words)
        ]
        beside = pool.submit(compile_with, stock, elsewhere)
        *ours, our_code = compile_with(compiler, words)
        *theirs, their_code = beside.result()
    entry = {
        "file": words[words.index("-o") + 1],
        "stock": theirs,
        "ours": ours,
        "same": our_code == their_code,
    }
    with Path(log).open("a") as lines:
        print(json.dumps(entry), file=lines)


if __name__ == "__main__":
    main()
