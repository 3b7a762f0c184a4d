"""The one printer: it decides order, brackets and line breaks, and a dialect spells the result."""

from dataclasses import dataclass
from fractions import Fraction

from lsq_core.notation import tree as t
from lsq_core.notation.dialects import LaTeX, MathML


def mathml(expr: t.Expr, *, inline: bool = False) -> str:
    """HTML for a formula. Browsers do not break MathML, so it comes in pieces that can wrap."""
    style = "false" if inline else "true"
    pieces = "".join(
        f'<math displaystyle="{style}">{piece}</math>' for piece in _Printer(MathML()).pieces(expr)
    )
    return f'<span class="formula{" inline" * inline}">{pieces}</span>'


def latex(expr: t.Expr) -> str:
    """LaTeX for a formula, needing only amsmath. A slot is `⟦name⟧`, or `⟦(name)⟧` to bracket a minus."""
    return _Printer(LaTeX()).whole(expr)


def _without_mark(expr: t.Expr) -> t.Expr:
    return _without_mark(expr.body) if isinstance(expr, t.Mark) else expr


def _is_signed(expr: t.Expr) -> bool:
    match _without_mark(expr):
        case t.Number(value):
            return str(value).startswith(("-", "−"))
        case t.Mul(factors):
            return _is_signed(factors[0])
        case other:
            return isinstance(other, t.Neg)


def _needs_brackets(expr: t.Expr) -> bool:
    """Whether it needs brackets after a sign or as a factor."""
    return isinstance(_without_mark(expr), t.Add | t.Relation) or _is_signed(expr)


def _ends_in_operator(expr: t.Expr) -> bool:
    """Whether it ends in a Σ or ∂ that would seem to apply to a following factor too."""
    match _without_mark(expr):
        case t.Mul(factors):
            return _ends_in_operator(factors[-1])
        case t.Partial(body):
            return not isinstance(_without_mark(body), t.Symbol | t.Call | t.Group | t.Gradient)
        case other:
            return isinstance(other, t.Sum)


def _starts_with_digit(expr: t.Expr) -> bool:
    match _without_mark(expr):
        case t.Mul((first, *_)) | t.Power(first):
            return _starts_with_digit(first)
        case t.Frac(numerator):
            return isinstance(_without_mark(numerator), t.Number | t.Slot)
        case other:
            return isinstance(other, t.Number | t.Slot)


def _is_stacked(expr: t.Expr) -> bool:
    return isinstance(expr, t.Number) and isinstance(expr.value, Fraction) and expr.value.denominator > 1


def _is_tall(expr: t.Expr) -> bool:
    return any(isinstance(n, t.Frac | t.Sum | t.Partial | t.Matrix) or _is_stacked(n) for n in t.walk(expr))


def _can_carry_power(expr: t.Expr) -> bool:
    match _without_mark(expr):
        case t.Number(value) as number:
            return not (_is_signed(number) or _is_stacked(number) or "×" in str(value))
        case t.Symbol(star=star):
            return not star
        case other:
            return isinstance(other, t.Slot | t.Group | t.Norm | t.Abs | t.Call | t.Matrix | t.Listing)


@dataclass(frozen=True)
class _Printer:
    """`bracket_minus` says that a minus sign at the very start of this part would need brackets."""

    out: MathML | LaTeX

    def whole(self, expr: t.Expr, bracket_minus: bool = False) -> str:
        return "".join(self.pieces(expr, bracket_minus))

    def pieces(self, expr: t.Expr, bracket_minus: bool = False) -> list[str]:
        """The formula, cut wherever a line may break."""
        match expr:
            case t.Relation(sides, signs):
                pieces = self.pieces(sides[0])
                for sign, side in zip(signs, sides[1:], strict=True):
                    first, *rest = self.pieces(side)
                    pieces += [self.out.infix(sign) + first, *rest]
                return pieces
            case t.Add((first, *rest)):
                return self.pieces(first, bracket_minus) + [self.later_term(term) for term in rest]
            case t.Listing(items, separator, ""):
                gap = self.out.tight(separator) + self.out.wide_space
                return [self.whole(item) + gap for item in items[:-1]] + [self.whole(items[-1])]
            case t.Mark(body):
                return [self.out.mark(piece) for piece in self.pieces(body, bracket_minus)]
        return [self.unbroken(expr, bracket_minus)]

    def later_term(self, term: t.Expr) -> str:
        if isinstance(term, t.Mark) and isinstance(term.body, t.Neg):
            return self.out.mark(self.later_term(term.body))
        sign, body = ("−", term.body) if isinstance(term, t.Neg) else ("+", term)
        return self.out.infix(sign) + self.operand(body, _needs_brackets(body))

    def operand(self, expr: t.Expr, bracket: bool, bracket_minus: bool = True) -> str:
        if not bracket:
            return self.whole(expr, bracket_minus)
        if isinstance(expr, t.Mark):
            return self.out.mark(self.operand(expr.body, bracket))
        return self.fenced("()", expr)

    def fenced(self, pair: str, expr: t.Expr) -> str:
        return self.out.fence(pair, self.whole(expr), _is_tall(expr))

    def unbroken(self, expr: t.Expr, bracket_minus: bool) -> str:
        out = self.out
        match expr:
            case t.Symbol():
                return self.symbol(expr)
            case t.Number(value):
                return self.number(value)
            case t.Slot(name):
                return out.slot(name, bracket_minus)
            case t.Text(words):
                return out.text(words)
            case t.Neg(body):
                return out.tight("−") + self.operand(body, _needs_brackets(body))
            case t.Mul():
                return self.product(expr, bracket_minus)
            case t.Frac(numerator, denominator):
                return out.build("fraction", self.whole(numerator), self.whole(denominator))
            case t.Power(base, exponent):
                return self.raised(base, self.whole(exponent))
            case t.Transpose(body):
                return self.raised(body, out.text("T"))
            case t.Inverse(body):
                return self.raised(body, self.number(-1))
            case t.Group(body):
                return self.fenced("()", body)
            case t.Norm(body):
                return self.fenced("‖‖", body)
            case t.Abs(body):
                return self.fenced("||", body)
            case t.Sqrt(body):
                return out.build("root", self.whole(body))
            case t.Gradient(body):
                return out.tight("∇") + self.operand(body, _needs_brackets(body))
            case t.Sum():
                return self.sigma(expr) + self.operand(expr.body, _needs_brackets(expr.body))
            case t.Partial():
                return self.partial(expr)
            case t.Call(t.Symbol("ln") as function, (t.Symbol() as letter,)):
                return self.whole(function) + out.thin_space + self.whole(letter)
            case t.Call(function, arguments):
                return self.whole(function) + self.whole(t.Listing(arguments))
            case t.Listing(items, separator, brackets):
                listed = (out.tight(separator) + out.thin_space).join(map(self.whole, items))
                return out.fence(brackets, listed, _is_tall(expr))
            case t.Matrix(rows):
                return out.table([[self.whole(entry) for entry in row] for row in rows])
        raise TypeError(f"cannot print {expr!r}")

    def symbol(self, symbol: t.Symbol, above: str = "") -> str:
        letter = self.out.letter(symbol)
        above = self.out.tight("∗") if symbol.star else above
        # One or two characters are indices; anything longer is a word such as "max".
        names = list(symbol.sub) if len(symbol.sub) <= 2 else [symbol.sub]
        below = "".join(self.out.number(n) if n.isdigit() else self.out.letter(t.Symbol(n)) for n in names)
        if below and above:
            return self.out.scripts(letter, below, above)
        if below or above:
            return self.out.build("sub" if below else "power", letter, below or above)
        return letter

    def number(self, value: int | Fraction | str) -> str:
        digits = str(value).lstrip("-−")
        sign = self.out.tight("−") if digits != str(value) else ""
        if "/" in digits:
            return sign + self.out.build("fraction", *map(self.out.number, digits.split("/")))
        return sign + self.out.number(digits)

    def raised(self, base: t.Expr, above: str) -> str:
        if isinstance(base, t.Symbol) and not base.star:
            return self.symbol(base, above)
        return self.out.build("power", self.operand(base, not _can_carry_power(base)), above)

    def product(self, product: t.Mul, bracket_minus: bool) -> str:
        text = ""
        for index, factor in enumerate(product.factors):
            following = product.factors[index + 1 :]
            would_extend = (
                _ends_in_operator(factor)
                and bool(following)
                and not (product.sign and isinstance(_without_mark(following[0]), t.Sum))
            )
            bracket = would_extend or (
                _needs_brackets(factor) if index else isinstance(_without_mark(factor), t.Add)
            )
            if index and (product.sign or (_starts_with_digit(factor) and not would_extend)):
                text += self.out.infix(product.sign or "×")
            text += self.operand(factor, bracket, bracket_minus or index > 0)
        return text

    def sigma(self, total: t.Sum) -> str:
        i, j, m = (self.symbol(t.Symbol(letter)) for letter in "ijm")
        if total.pairs:
            return self.out.sigma(i + self.out.tight("<") + j, "")
        if total.limits:
            return self.out.sigma(i + self.out.tight("=") + self.number(1), m)
        return self.out.sigma("", "")

    def partial(self, partial: t.Partial) -> str:
        out, top = self.out, self.out.tight("∂")
        bottom = top + self.whole(partial.by)
        if partial.then is not None:
            same = partial.then == partial.by
            bottom = top + self.whole(partial.by**2) if same else bottom + self.partial_by(partial.then)
            top = out.build("power", top, self.number(2))
        if not _ends_in_operator(partial):
            return out.build("fraction", top + self.whole(partial.body), bottom)
        operator = out.build("fraction", top, bottom) + out.thin_space
        return operator + self.operand(partial.body, _needs_brackets(partial.body))

    def partial_by(self, variable: t.Expr) -> str:
        return self.out.thin_space + self.out.tight("∂") + self.whole(variable)
