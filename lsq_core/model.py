"""The one-feature loss E(w, b), written once and then differentiated and solved by sympy.

Nothing imports this module at run time. scripts/generate.py prints it as Python (lsq_core/kernels.py)
and as JavaScript, and the derivation's results are proved equal to it.
"""

import sympy as sp

x, y, w, b = sp.symbols("x y w b", real=True)

# E depends on the data only through these six sums: m, Σx, Σy, Σx², Σxy, Σy².
m, sx, sy, sxx, sxy, syy = sp.symbols("m sx sy sxx sxy syy", real=True)
SUMMANDS = {m: sp.Integer(1), sx: x, sy: y, sxx: x**2, sxy: x * y, syy: y**2}


def total(summand: sp.Expr) -> sp.Expr:
    """Σ over all samples of a polynomial of degree two in x and y, in terms of the six sums."""
    sum_of = {monomial: symbol for symbol, monomial in SUMMANDS.items()}
    return sp.Add(*(factor * sum_of[x**p * y**q] for (p, q), factor in sp.Poly(summand, x, y).terms()))


prediction = w * x + b
residual = y - prediction
loss = total(residual**2)  # (3.4)
dw = loss.diff(w)  # (3.5)
db = loss.diff(b)  # (3.6)

A, B, C = dw.diff(w), dw.diff(b), db.diff(b)
determinant = sp.factor(A * C - B**2)

_solution = sp.solve([dw, db], [w, b])
best_w = sp.factor(_solution[w])  # (3.7)
best_b = sp.factor(_solution[b])
b_for_w = sp.solve(db, b)[0]  # (3.8)

mean_x, mean_y = total(x) / m, total(y) / m
spread_xx = sp.factor(total((x - mean_x) ** 2))
spread_xy = sp.factor(total((x - mean_x) * (y - mean_y)))
spread_yy = sp.factor(total((y - mean_y) ** 2))
least_loss = sp.factor(loss.subs({w: best_w, b: best_b}))
