"""The letters of 《机器学习》 §3.2."""

from lsq_core.notation.tree import Call, Symbol, Text

m, w, b, x, y, f = (Symbol(letter) for letter in "mwbxyf")
E, A, B, C = (Symbol(letter) for letter in "EABC")
p, q = Symbol("p"), Symbol("q")
x_i, y_i, x_j = Symbol("x", "i"), Symbol("y", "i"), Symbol("x", "j")
x_bar, y_bar = Symbol("x", accent="bar"), Symbol("y", accent="bar")
w_star, b_star, E_star = (Symbol(letter, star=True) for letter in "wbE")
S_xx, S_xy = Symbol("S", "xx"), Symbol("S", "xy")
eta, det = Symbol("η"), Symbol("det")
lam, E_ridge = Symbol("λ"), Symbol("E", "λ")
ln, E_log = Symbol("ln"), Symbol("E", "log")
ln_y_i = Call(ln, (y_i,))
min_E = Text("min ") * E

X, X_0 = Symbol("X", bold=True), Symbol("X", "0", bold=True)
theta, w_vec, y_vec, r_vec, v, ones, zeros = (Symbol(letter, bold=True) for letter in "θwyrv10")
I_0 = Symbol("I", "0", bold=True)
theta_star = Symbol("θ", star=True, bold=True)
