"""The words in exported files and in code. For another language, give the same keys other values."""

from collections.abc import Mapping

from lsq_core.errors import messages

Labels = Mapping[str, str]


def english_labels() -> Labels:
    prefix = "exports.label_"
    return {code.removeprefix(prefix): text for code, text in messages().items() if code.startswith(prefix)}
