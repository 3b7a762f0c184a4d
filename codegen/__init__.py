"""Prints the sympy model as the Python and JavaScript that run. Used by scripts/generate.py alone."""
