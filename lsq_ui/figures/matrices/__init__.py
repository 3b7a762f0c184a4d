"""Matrices on a sheet. Pointing at an entry of a product lights where it comes from, and shows its sum."""

from collections.abc import Iterable, Sequence

from lsq_core.notation import Expr, Frac
from lsq_ui.boards.parts import Child, Part, figure, tag
from lsq_ui.boards.values import Operand
from lsq_ui.figures.formula import Inline
from lsq_ui.figures.matrices.grids import Grid
from lsq_ui.figures.matrices.products import Product


def Matrices(*parts: Child, label: str, largest: float = 1.2) -> Part:
    """The sheet. Its type is as large as its room allows, up to `largest` times the usual size."""
    return figure(
        "matrices", {"largest": largest}, *parts, css="matrices", grows=True, role="group", aria_label=label
    )


def Matrix(grid: Grid, role: str = "", label: str | None = None, name: str | None = None) -> Part:
    """With a `label`, the keyboard can move about in it. A test can find it by its `name`."""
    rows = (tag("tr", *(tag("td", cell.text, css=cell.tone) for cell in row)) for row in grid.rows)
    return tag(
        "div",
        tag("span", Inline(grid.label), css="name"),
        tag("table", *rows, role=label and "grid", aria_readonly=label and "true", aria_label=label),
        tag("span", "{} × {}".format(*grid.shape), css="shape"),
        css=f"matrix {role}",
        data_matrix=name,
    )


def Multiplied(product: Product, label: str) -> Part:
    def term(sign: Child, *matrices: Part) -> Part:
        return tag("div", sign, *matrices, css="term")

    share = Inline(Frac(1, product.divisor)) if product.divisor > 1 else None  # type: ignore[arg-type]
    factors = (
        term(share, Matrix(product.left, "left"), Matrix(product.right, "right")),
        term("+", Matrix(product.addend, "addend")) if product.addend else None,
        term("≈" if product.rounded else "=", Matrix(product.result, "result", label)),
    )
    sums = (tag("p", text) for text in product.sums.values())
    return tag(
        "div",
        tag("div", *factors, css="factors"),
        tag("div", *sums, css="entry-sums", aria_hidden="true"),
        css="product",
    )


def Chain(*links: Part) -> Part:
    """Matrices with an Arrow between neighbours."""
    return tag("div", *links, css="chain")


def Arrow(operation: Expr | None = None, style: str = "") -> Part:
    """`style` is "backward" or "dotted"."""
    return tag("span", Inline(operation) if operation else None, css=f"arrow {style}")


def Section(title: Child, *parts: Child) -> Part:
    return tag("section", tag("h3", title), *parts)


def Pairs(*parts: Child, when: Operand = True) -> Part:
    """Two abreast, if the sheet has the room."""
    return tag("div", *parts, css="pairs", when=when)


def Centred(*parts: Child, when: Operand = True) -> Part:
    return tag("div", *parts, css="centred", when=when)


def Finding(*parts: Child, when: Operand = True) -> Part:
    """Something about the data that the reader should not miss."""
    return tag("div", *parts, css="finding", when=when)


def Line(head: Child, *cells: Child, marked: bool = False, when: Operand = True) -> Part:
    """A row of a Listed table."""
    return tag(
        "tr",
        tag("th", head, scope="row"),
        *(tag("td", cell) for cell in cells),
        css="lit" * marked,
        when=when,
    )


def Listed(heads: Sequence[Child], lines: Iterable[Part], caption: Child = None) -> Part:
    """A small table of figures."""
    top = tag("tr", *(tag("th", head, scope="col") if head else tag("td") for head in heads))
    return tag("table", tag("caption", caption) if caption else None, top, *lines, css="listed")
