"""Data to learn from: presets that each show one thing, and samples drawn around a known line."""

from lsq_core.datasets.catalogue import presets
from lsq_core.datasets.dataset import Dataset
from lsq_core.datasets.generator import generate

__all__ = ["Dataset", "generate", "presets"]
