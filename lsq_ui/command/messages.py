"""The command says everything in every language: its terminal is often on the projector."""

from collections.abc import Callable

from lsq_ui.catalogue import LANGUAGES, Texts, texts_in


def in_every_language(sentence: Callable[[Texts], str]) -> str:
    return "\n".join(sentence(texts_in(language)) for language in LANGUAGES)


def message(name: str, /, **fields: object) -> str:
    return in_every_language(lambda texts: texts(f"command.{name}", **fields))
