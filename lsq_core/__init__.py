"""Exact least squares, in the notation of 周志华《机器学习》 §3.2."""

from lsq_core.errors import InputError

__all__ = ["InputError"]
