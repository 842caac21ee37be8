"""Runs a program under a debugger and checks the comments in its source.

docs/testing.md describes the comments. `script` parses them, `observe` finds the
breakpoint addresses, `stops` reads the values inside the debugger, and `matching`
compares them with the expected ones.
"""
