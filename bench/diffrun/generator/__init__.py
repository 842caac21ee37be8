"""Generators of random programs that have no undefined behaviour."""
