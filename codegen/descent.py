"""Float kernels for descent with one feature: lsq_core's own functions, traced."""

import sympy as sp

from codegen.bowl import BOWL, best_w, least, m, mean_x, mean_y, scale, spread, spread_xy
from codegen.kernel import Kernel, Record, choose
from codegen.tracing import SYMBOLS
from lsq_core import bowls, rates, verdict


def _record(name: str, doc: str, fields: str) -> Record:
    return Record(name, doc, sp.symbols(fields, real=True), "float")


def _kernel(name: str, doc: str, inputs: list[sp.Symbol | Record], outputs: object) -> Kernel:
    return Kernel(name, doc, inputs, outputs, "float", traced=True)


LIMITS = _record("limits", "The eigenvalues, and the steep direction.", "largest smallest steep_w steep_b")
GOAL = _record("goal", "The minimum, and how near floats can get.", "target_w target_b room_w room_b")
AT = _record("at", "An iterate, and the largest sizes so far.", "w b reach_w reach_b")
largest, smallest, steep_w, steep_b = LIMITS.fields
minimum, allowance = GOAL.fields[:2], GOAL.fields[2:]
w, b, *reach = AT.fields
rate, target, size = sp.symbols("rate target reach", real=True)

data = bowls.Centred(m, mean_x, mean_y, spread, spread_xy)
given = [bowls.Direction(largest, (steep_w, steep_b)), bowls.Direction(smallest, (-steep_b, steep_w))]

with sp.evaluate(False):
    steep, gentle = found = bowls.directions(data, scale, SYMBOLS)
    converged = verdict.converged((w, b), minimum, reach, allowance, SYMBOLS)
    swing = verdict.swing((w, b), minimum, rate, given, SYMBOLS)
    rooms = verdict.allowances(data, minimum[0], minimum[1], verdict.rounding_share(rate, given, SYMBOLS))

    KERNELS = [
        _kernel(
            "height",
            "The loss at (w, b).",
            [BOWL, scale, w, b],
            bowls.height(data, scale, best_w, least, w, b),
        ),
        _kernel(
            "gradient",
            "(3.5) and (3.6).",
            [BOWL, scale, w, b],
            dict(zip("wb", bowls.gradient(data, scale, w, b), strict=True)),
        ),
        _kernel(
            "descent_step",
            "θ ← θ − η∇.",
            [BOWL, scale, rate, w, b],
            dict(zip("wb", bowls.step(data, scale, rate, w, b), strict=True)),
        ),
        _kernel(
            "rates",
            "The Hessian's directions, the bound, the best rate and the round ones.",
            [BOWL, scale],
            {
                "largest": steep.curvature,
                "smallest": gentle.curvature,
                "steep_w": steep.vector[0],
                "steep_b": steep.vector[1],
                "max_rate": rates.max_rate(found),
                "best_rate": rates.best_rate(found, SYMBOLS),
                "rival": rates.rival_rate(rates.best_rate(found, SYMBOLS), SYMBOLS),
                **rates.round_rates(rates.max_rate(found), SYMBOLS),
            },
        ),
        _kernel(
            "goal_of",
            "The minimum, and how near floats can get.",
            [BOWL, LIMITS, rate, *minimum],
            dict(zip(map(str, GOAL.fields), [*minimum, *rooms], strict=True)),
        ),
        _kernel(
            "last_digit",
            "The place value of the last digit shown of a parameter.",
            [target, size],
            verdict.last_digit(target, size, SYMBOLS),
        ),
        _kernel(
            "verdict_at",
            "What is true of an iterate.",
            [LIMITS, GOAL, rate, AT],
            {
                "status": choose(*verdict.statuses(converged, swing)),
                "lucky": verdict.lucky(converged, swing, rate, given),
                "every_digit": verdict.converged((w, b), minimum, reach, (0, 0), SYMBOLS),
                "overshoot": 1 - swing,
            },
        ),
    ]
