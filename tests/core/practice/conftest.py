from functools import cache

import pytest

from lsq_core.practice import exercise


@pytest.fixture(scope="session")
def many():
    """The first exercises of a kind, made once for all tests."""
    return cache(lambda kind: [exercise(kind, seed) for seed in range(120)])
