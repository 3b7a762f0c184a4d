"""Every name in the lab's links. People store links, so a name or a value here keeps its meaning for good.

docs/links.md says what each one means. A page of your own needs nothing here: a Slider declares itself.
"""

import sys

from lsq_core import book, derivations
from lsq_core.datasets import presets
from lsq_core.limits import MAX_FEATURES, MAX_OPTIONS, MAX_ROWS, MAX_STEPS
from lsq_core.practice import KINDS, MAX_SHEET, MAX_VARIANTS
from lsq_core.seeded import MAX_SEED
from lsq_ui.boards.setting import Setting
from lsq_ui.catalogue import LANGUAGES

_POSITIVE = (sys.float_info.min, sys.float_info.max)
_LINES = [line.name for derivation in derivations().values() for line in derivation.lines]
_EQUATIONS = [line.number for each in derivations().values() for line in each.lines if line.number]

# Everywhere
lang = Setting("lang", "choice", choices=LANGUAGES, personal=True)
theme = Setting("theme", "choice", choices=("light", "dark"), personal=True)
present = Setting("present", "flag", personal=True)
lesson = Setting("lesson", "choice", choices=("lecture", "guided", "mine"), personal=True)
beat = Setting("beat", "text", personal=True)
answer = Setting("answer", "integer", 0, bounds=(0, MAX_OPTIONS))
point = Setting("point", "integer", 0, bounds=(0, MAX_ROWS), follows_data=True)
stand_in = Setting("stand_in", "flag", personal=True)
embed = Setting("embed", "flag", personal=True)
figure = Setting("figure", "text", personal=True)
snap = Setting("snap", "flag", True, personal=True)
letters = Setting("letters", "flag", True, personal=True)
axes = Setting("axes", "text", follows_data=True)
plane = Setting("plane", "text", follows_data=True)
ridge = Setting("ridge", "number", 0, bounds=(0, 1e100), follows_data=True)

# Fit
best = Setting("best", "flag", True)
mine = Setting("mine", "flag")
my_w = Setting("my_w", "number", follows_data=True)
my_b = Setting("my_b", "number", follows_data=True)
side = Setting("side", "choice", "plane", choices=("plane", "bowl", "table", "predict"))
alone = Setting("alone", "flag")
formulas = Setting("formulas", "flag", True)
totals = Setting("totals", "flag", True)
guess = Setting("guess", "flag")
predict = Setting("predict", "number", follows_data=True)
held = Setting("held", "text", follows_data=True)

# Derivation
line = Setting("line", "choice", _LINES[0], choices=[*_LINES, *_EQUATIONS])
all_lines = Setting("all_lines", "flag")
numbers = Setting("numbers", "flag", True)
why = Setting("why", "flag")

# Convexity
free = Setting("free", "flag")
angle = Setting("angle", "number", bounds=(0, 180))
along = Setting("along", "number", 0, follows_data=True)
qangle = Setting("qangle", "number", bounds=(0, 180))
qa = Setting("qa", "number", 3, bounds=(-4, 4))
qb = Setting("qb", "number", 0, bounds=(-4, 4))
qc = Setting("qc", "number", -3, bounds=(-4, 4))

# Descent
step = Setting("step", "integer", 0, bounds=(0, MAX_STEPS), follows_data=True)
steps = Setting("steps", "integer", 150, bounds=(1, MAX_STEPS))
rate = Setting("rate", "number", bounds=_POSITIVE, follows_data=True)
pace = Setting("pace", "choice", "safe", choices=("safe", "below", "above"), follows_data=True)
race = Setting("race", "flag")
rate2 = Setting("rate2", "number", bounds=_POSITIVE, follows_data=True)
loss = Setting("loss", "choice", "sse", choices=book.LOSSES)
scaling = Setting("scaling", "choice", "raw", choices=("raw", "centred", "standardised"))
w0 = Setting("w0", "number", 0, follows_data=True)
b0 = Setting("b0", "number", 0, follows_data=True)
ahead = Setting("ahead", "flag", True)
curve = Setting("curve", "choice", "loss", choices=("loss", "log"))
only_w = Setting("only_w", "flag")
batch = Setting("batch", "integer", bounds=(1, MAX_ROWS))
batch_seed = Setting("batch_seed", "integer", 1, bounds=(0, MAX_SEED))
more = Setting("more", "flag")
map = Setting("map", "text", follows_data=True)

# Matrix
part = Setting(
    "part", "choice", "stack", choices=("stack", "gradient", "descend", "solve", "test", "picture")
)
source = Setting("source", "choice", choices=("four", "plane", "three", "copy", "shared"), follows_data=True)
rows = Setting("rows", "text")
ones = Setting("ones", "flag")
slope_at = Setting("slope_at", "choice", "zero", choices=("zero", "best"))
eta = Setting("eta", "number", bounds=(1e-100, 1e100), follows_data=True)
iterate = Setting("iterate", "integer", 0, bounds=(0, 200), follows_data=True)
fifth = Setting("fifth", "choice", "hidden", choices=("hidden", "asked", "shown", "fitted"))
standardise = Setting("standardise", "flag")
penalised = Setting("penalised", "flag")
new_row = [Setting(f"new{j}", "number", follows_data=True) for j in range(1, MAX_FEATURES + 1)]
picture = Setting("picture", "choice", "plane", choices=("plane", "projection"))

# Log-linear
logs = Setting("logs", "flag")
my_data = Setting("my_data", "flag")
growth = Setting("growth", "text", "0,1,2,3,4;1,2,4,8,16")
growth_axes = Setting("growth_axes", "text")

# Practice
exercise = Setting("exercise", "choice", KINDS[0], choices=(*KINDS, "own"))
number = Setting("number", "integer", 1, bounds=(0, MAX_SEED))
help = Setting("help", "integer", 0, bounds=(0, 9))
worksheet = Setting("worksheet", "flag")
series = Setting("series", "integer", 1, bounds=(1, MAX_SHEET))
variants = Setting("variants", "integer", 2, bounds=(1, MAX_VARIANTS))
without = Setting("without", "text")
also = Setting("also", "text")
paper = Setting("paper", "choice", "questions", choices=("questions", "key"))

# Data
entry = Setting("entry", "choice", "type", choices=("type", "open", "examples", "generate"))
true_w = Setting("true_w", "number", 2)
true_b = Setting("true_b", "number", 1)
noise = Setting("noise", "number", 3)
sample_count = Setting("sample_count", "integer", 30, bounds=(1, MAX_ROWS))
data_seed = Setting("data_seed", "integer", 1, bounds=(0, MAX_SEED))
truth = Setting("truth", "flag", follows_data=True)
example = Setting("example", "choice", choices=list(presets()), follows_data=True)
joint = Setting("joint", "flag", follows_data=True)

DECLARED = {name: each for name, each in dict(globals()).items() if isinstance(each, Setting)}
DECLARED |= {each.name: each for each in new_row}
_NEW_ROW = " ".join(each.name for each in new_row)

BY_PAGE = {
    "fit": "best mine my_w my_b side alone formulas totals guess predict held plane",
    "derivation": "line all_lines numbers why ridge",
    "convexity": "free angle along qangle qa qb qc ridge",
    "descent": "step steps rate pace race rate2 loss scaling w0 b0 only_w "
    "batch batch_seed ahead curve more map",
    "matrix": "part source rows ones slope_at eta iterate fifth picture "
    f"standardise penalised ridge {_NEW_ROW}",
    "log_linear": "logs my_data growth growth_axes",
    "practice": "exercise number help worksheet series variants without also paper",
    "data": f"entry true_w true_b noise sample_count data_seed truth joint example predict {_NEW_ROW}",
}
"""A shared link leaves out the other pages' settings, unless a board on show uses them."""
