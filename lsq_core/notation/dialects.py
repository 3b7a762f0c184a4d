"""How MathML Core and LaTeX spell each piece of a formula. The printer decides which pieces there are."""

import html
import re
import unicodedata
from collections.abc import Sequence

from lsq_core.notation.tree import Symbol

_COLOURED = ("w", "b")


def _is_upright(symbol: Symbol) -> bool:
    """Words, digits and matrices are upright, as in the book."""
    return len(symbol.name) > 1 or symbol.name.isdigit() or (symbol.bold and symbol.name.isupper())


def _one_element(markup: str) -> str:
    return markup if markup.count("<") == 2 else f"<mrow>{markup}</mrow>"


class MathML:
    spellings = {"fraction": "mfrac", "power": "msup", "sub": "msub", "root": "msqrt"}  # noqa: RUF012
    thin_space = '<mspace width="0.17em"></mspace>'
    wide_space = '<mspace width="1em"></mspace>'

    def build(self, kind: str, *parts: str) -> str:
        tag = self.spellings[kind]
        return f"<{tag}>{''.join(map(_one_element, parts))}</{tag}>"

    def letter(self, symbol: Symbol) -> str:
        name = self._bold(symbol) if symbol.bold else html.escape(symbol.name)
        colour = f' class="{symbol.name}"' if symbol.name in _COLOURED else ""
        letter = f"<mi{colour}>{name}</mi>"
        if symbol.name == "y" and symbol.sub:
            # Browsers hang a subscript below a descender, which would put yᵢ out of line with xᵢ.
            letter = f'<mpadded depth="0">{letter}</mpadded>'
        if not symbol.accent:
            return letter
        accent = {"bar": "¯", "hat": "ˆ"}[symbol.accent]
        # WebKit sets an accent by its ink only if it may stretch. Otherwise it floats far above the letter.
        return f'<mover accent="true"{colour}>{letter}<mo stretchy="true">{accent}</mo></mover>'

    def _bold(self, symbol: Symbol) -> str:
        # MathML Core has no bold variant: bold letters are characters of their own.
        style = "BOLD" if _is_upright(symbol) else "BOLD ITALIC"
        plain = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(symbol.name))
        return unicodedata.lookup(f"MATHEMATICAL {style} {plain}")

    def scripts(self, base: str, below: str, above: str) -> str:
        return f"<msubsup>{base}{_one_element(below)}{_one_element(above)}</msubsup>"

    def number(self, digits: str) -> str:
        return f"<mn>{html.escape(digits)}</mn>"

    def slot(self, name: str, bracket: bool) -> str:
        return f'<mn data-slot="{html.escape(name)}"{" data-bracket" * bracket}></mn>'

    def text(self, words: str) -> str:
        return f"<mtext>{html.escape(words).replace(' ', '&#160;')}</mtext>"

    def infix(self, sign: str) -> str:
        return f'<mo form="infix">{html.escape(sign)}</mo>'

    def tight(self, sign: str) -> str:
        return f'<mo lspace="0" rspace="0">{html.escape(sign)}</mo>'

    def fence(self, pair: str, body: str, tall: bool) -> str:
        left, right = (f'<mo stretchy="{str(tall).lower()}">{c}</mo>' for c in pair)
        return f"<mrow>{left}<mrow>{body}</mrow>{right}</mrow>"

    def sigma(self, below: str, above: str) -> str:
        sigma = '<mo lspace="0.1em" rspace="0.1em">∑</mo>'
        if not below:
            return sigma
        return f"<munderover>{sigma}<mrow>{below}</mrow><mrow>{above}</mrow></munderover>"

    def table(self, rows: Sequence[Sequence[str]]) -> str:
        cells = "".join(f"<mtr>{''.join(f'<mtd>{cell}</mtd>' for cell in row)}</mtr>" for row in rows)
        return self.fence("[]", f"<mtable>{cells}</mtable>", tall=True)

    def mark(self, body: str) -> str:
        return f'<mrow class="mark">{body}</mrow>'


_COMMANDS = {
    "−": "-", "×": r"\times ", "·": r"\cdot ", "≈": r"\approx ", "≠": r"\ne ", "≥": r"\ge ", "≤": r"\le ",
    "←": r"\leftarrow ", "→": r"\to ", "⇒": r"\Rightarrow ", "⇔": r"\Leftrightarrow ", "∂": r"\partial ",
    "∇": r"\nabla ", "∗": "*", "‖": r"\|", "{": r"\{", "}": r"\}", "⋯": r"\cdots ", "⋮": r"\vdots ",
    "⋱": r"\ddots ", "…": r"\dots ", "η": r"\eta ", "θ": r"\theta ", "λ": r"\lambda ", "κ": r"\kappa ",
    "σ": r"\sigma ", "ε": r"\varepsilon ", "Δ": r"\Delta ", "∞": r"\infty ", "Σ": r"\Sigma ",
    "φ": r"\varphi ",
}  # fmt: skip
_SPELL = str.maketrans(_COMMANDS)
_ESCAPE = str.maketrans(
    {char: "\\" + char for char in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
)


def escape_latex(words: str) -> str:
    """Make prose safe to put in a LaTeX document."""
    return words.translate(_ESCAPE)


_SIGNS_IN_PROSE = str.maketrans(
    {sign: f"${command.strip()}$" for sign, command in _COMMANDS.items() if sign not in "{}…·"}
)


def latex_prose(words: str) -> str:
    """Escaped, with its signs and Greek letters set as mathematics, since text fonts lack them."""
    return escape_latex(words).translate(_SIGNS_IN_PROSE)


class LaTeX:
    spellings = {  # noqa: RUF012
        "fraction": r"\frac{%s}{%s}",
        "power": "%s^{%s}",
        "sub": "%s_{%s}",
        "root": r"\sqrt{%s}",
    }
    thin_space = r"\,"
    wide_space = r"\quad "

    def build(self, kind: str, *parts: str) -> str:
        return self.spellings[kind] % parts

    def letter(self, symbol: Symbol) -> str:
        letter = escape_latex(symbol.name).translate(_SPELL)
        if _is_upright(symbol):
            letter = rf"\mathbf{{{letter}}}" if symbol.bold else rf"\mathrm{{{letter}}}"
        elif symbol.bold:
            letter = rf"\boldsymbol{{{letter}}}"
        return rf"\{symbol.accent}{{{letter}}}" if symbol.accent else letter

    def scripts(self, base: str, below: str, above: str) -> str:
        return f"{base}_{{{below}}}^{{{above}}}"

    def number(self, digits: str) -> str:
        raised = re.sub("[⁻⁰¹²³⁴-⁹]+", lambda run: f"^<{unicodedata.normalize('NFKC', run[0])}>", digits)
        return raised.translate(_SPELL).replace("<", "{").replace(">", "}")

    def slot(self, name: str, bracket: bool) -> str:
        return f"⟦({name})⟧" if bracket else f"⟦{name}⟧"

    def text(self, words: str) -> str:
        return _COMMANDS.get(words) or rf"\text{{{escape_latex(words)}}}"

    def infix(self, sign: str) -> str:
        return f" {self.tight(sign).strip()} "

    def tight(self, sign: str) -> str:
        return sign.translate(_SPELL)

    def fence(self, pair: str, body: str, tall: bool) -> str:
        left, right = map(self.tight, pair)
        return rf"\left{left}{body}\right{right}" if tall else f"{left}{body}{right}"

    def sigma(self, below: str, above: str) -> str:
        return r"\sum" + (f"_{{{below}}}" if below else "") + (f"^{{{above}}}" if above else "") + " "

    def table(self, rows: Sequence[Sequence[str]]) -> str:
        return r"\begin{bmatrix}" + r" \\ ".join(" & ".join(row) for row in rows) + r"\end{bmatrix}"

    def mark(self, body: str) -> str:
        return rf"\underline{{{body}}}"
