"""The components of differential.py."""
