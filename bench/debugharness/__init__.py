"""Calls a Python function inside gdb or lldb, for the tests and the benchmarks.

docs/testing.md has an example.

    launcher      starts the debugger process and returns the function's result
    worker        calls the function inside that process
    interface     declares the Debugger, Breakpoint and Frame that the function uses
    values        declares Value, and flattens one into scalars
    emulation     runs Arm programs under qemu-user
    gdb_backend, gdb_values, lldb_backend
                  implement the interfaces, and can be imported only in the debugger
"""
