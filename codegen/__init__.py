"""Prints the sympy model as the JavaScript that runs. Used by scripts/generate.py alone."""
