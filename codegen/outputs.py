"""Every generated file, by its path in the repository."""

from codegen import bowl, derivation, descent, fit, javascript
from lsq_core import formatting, limits


def generated_files() -> dict[str, str]:
    return {
        "lsq_ui/web/generated/fit.js": javascript.module(fit.KERNELS),
        "lsq_ui/web/generated/bowl.js": javascript.module([*bowl.KERNELS, *descent.KERNELS]),
        "lsq_ui/web/generated/derivation.js": javascript.module(derivation.KERNELS),
        "lsq_ui/web/generated/constants.js": javascript.constants(
            {name: value for name, value in vars(limits).items() if name.startswith("MAX_")}
            | {
                "SIGNIFICANT_DIGITS": formatting.SIGNIFICANT_DIGITS,
                "LEAST_DECIMALS": formatting.LEAST_DECIMALS,
                "PLAIN_EXPONENTS": [formatting.PLAIN_EXPONENTS[0], formatting.PLAIN_EXPONENTS[-1]],
            }
        ),
    }
