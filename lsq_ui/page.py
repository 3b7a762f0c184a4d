"""What a page declares: its settings in the link, its markup, and the questions Python answers for it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from starlette.routing import Route

from lsq_ui.catalogue import Texts
from lsq_ui.dataset import Dataset

Json = Any


@dataclass(frozen=True)
class Setting:
    """One name in the link. Names are shared by all pages, and a default is left out of the link."""

    name: str
    kind: Literal["flag", "choice", "integer", "number", "text"]
    default: str = ""
    """As it would be written in a link. An empty number is null in the browser."""
    choices: Sequence[str] = ()
    bounds: tuple[float, float] | None = None
    """Inclusive, for an integer or a number."""
    follows_data: bool = False
    """Whether it returns to its default when another data set is loaded."""


@dataclass(frozen=True)
class Request:
    """What `lab.ask` sent. All of it is the reader's input."""

    texts: Texts
    payload: Json
    data: Dataset | None


Action = Callable[[Request], Json]


@dataclass(frozen=True)
class Page:
    """A page. Its name also finds its template, its table of texts and its browser module."""

    name: str
    settings: Sequence[Setting] = ()
    position: str = ""
    """The setting that PageDown and PageUp move, if there is one."""
    template_values: Callable[[Texts], Mapping[str, object]] = lambda _: {}
    browser_values: Callable[[Texts], Json] = lambda _: None
    """Reaches the browser module as `lab.values`."""
    extra_texts: Sequence[str] = ()
    """Further tables of texts that the browser module needs."""
    actions: Mapping[str, Action] = field(default_factory=dict)
    routes: Sequence[Route] = ()
    """HTTP routes, served under api/ for `lab.api`."""

    @property
    def path(self) -> str:
        return "" if self.name == "fit" else self.name

    @property
    def needs_python(self) -> bool:
        return bool(self.actions or self.routes)
