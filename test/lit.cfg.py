"""Configures lit. docs/testing.md describes the substitutions."""

import os
import shutil
import sys
from typing import Any

import lit.formats
from lit.TestingConfig import SubstituteCaptures

config: Any = globals()["config"]

config.name = "Salvor"
config.test_format = lit.formats.ShTest(execute_external=True)
config.test_source_root = os.path.dirname(__file__)
config.suffixes = [".c", ".cpp", ".ll", ".mir", ".test"]
config.excludes = ["Inputs", "tools"]

tools = os.path.join(config.test_source_root, "tools")
conda_programs = os.path.join(config.salvor_build, "conda", "bin")
config.environment["PATH"] = os.pathsep.join(
    [config.llvm_tools_dir, config.environment["PATH"], conda_programs]
)
if shutil.which("sccache", path=config.environment["PATH"]):
    config.available_features.add("sccache")

gdb_executables = ["gdb"]
if latest_gdb := shutil.which("gdb", path=conda_programs):
    gdb_executables.append(latest_gdb)
    config.available_features.add("gdb-latest")
config.environment["SALVOR_TEST_GDBS"] = os.pathsep.join(gdb_executables)
bench = os.path.join(config.test_source_root, os.pardir, "bench")
config.environment["PYTHONPATH"] = os.pathsep.join([tools, bench])

clang = f"clang-{config.llvm_version}"
opt = "opt -S -verify-each -load-pass-plugin="
without = rf"{config.test_exec_root}/without-\1.so"
debugcheck = f"{sys.executable} -m debugcheck"
compare_code = f"{sys.executable} -m compare_code"

# A name comes before any other that it starts with.
config.substitutions += [
    (r"%opt-without\(([\w-]+)\)", SubstituteCaptures(opt + without)),
    ("%opt", opt + config.salvor_plugin),
    ("%salvor", config.salvor),
    ("%plugin", config.salvor_plugin),
    ("%build", config.salvor_build),
    ("%observe", config.salvor_observe),
    ("%term-sample", os.path.join(os.path.dirname(config.salvor), "term-sample")),
    ("%clangxx", f"clang++-{config.llvm_version}"),
    ("%clang", clang),
    ("%gdb-latest", gdb_executables[-1]),
    ("%check-gdb", f"{debugcheck} gdb"),
    ("%check-lldb", f"{debugcheck} lldb"),
    ("%compare-code", compare_code),
    ("%same-code", f"{compare_code} {clang} '{config.salvor} cc'"),
]

with open("/proc/cpuinfo") as processor:
    config.available_features |= {"avx2", "avx512f"} & set(processor.read().split())
