"""The lessons that `?lesson=NAME` opens. A name here is a choice of the setting `lesson` too."""

from lsq_ui.guided.route import GUIDED
from lsq_ui.lessons.lecture import LECTURE

BUILT_IN = {"lecture": LECTURE, "guided": GUIDED}
