"""HTML from the Jinja templates. Everything is escaped unless it is a formula or other Markup."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup, escape

from lsq_core import notation
from lsq_core.formatting import exact_text, show
from lsq_ui.catalogue import Texts


def formula(tree: notation.Expr, inline: bool = False) -> Markup:
    return Markup(notation.mathml(tree, inline=inline))


def slot(name: str) -> Markup:
    """A place in a sentence for the browser to fill."""
    return Markup('<span data-slot="{}"></span>').format(name)


@pass_context
def _text(context: Context, key: str, /, **fields: object) -> Markup:
    return escape(context["texts"].entries[key]).format(**fields)


_environment = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_environment.globals.update(t=_text, formula=formula, slot=slot, n=notation)
_environment.filters.update(show=show, exact=exact_text)


def render(template: str, texts: Texts, /, **values: object) -> Markup:
    """A template sees `t(key, **fields)`, `formula(tree)`, `slot(name)` and the notation package as `n`."""
    return Markup(_environment.get_template(template).render(texts=texts, **values))
