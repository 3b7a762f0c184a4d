"""Readers' text inside Streamlit's labels and messages, which are Markdown."""

import re

from lsq_core import InputError
from lsq_ui.catalogue import current_texts


def plain(text: str) -> str:
    """Markdown that shows just this text.

    Streamlit finds addresses, :emoji: and arrows after escapes are undone, so a word joiner breaks those up.
    """
    apart = re.sub(r"(?<=[:@])(?=\S)|(?<=www)(?=\.)|(?<=[-<>~])(?=[->=])", "\u2060", " ".join(text.split()))
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", apart)


def explained(error: InputError) -> str:
    """The refusal in the reader's language, as Markdown."""
    return plain(current_texts().error(error))
