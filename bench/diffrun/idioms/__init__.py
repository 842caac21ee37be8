"""Composes programs from mutated templates of common algorithms.

This generator shares no code with diffrun.generator, so that the two do not miss the
same faults.
"""
