"""The view `line`, which checks line breakpoints against the reference build."""
