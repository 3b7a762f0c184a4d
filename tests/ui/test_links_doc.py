import re
from pathlib import Path

from lsq_ui.settings import DECLARED, new_row

SETTINGS = DECLARED.values()


def test_every_setting_and_choice_of_the_link_is_documented():
    page = (Path(__file__).resolve().parents[2] / "docs/links.md").read_text(encoding="utf-8")
    quoted = set(re.findall(r"`([^`\n]+)`", page))
    open_ended = ("beat", "line")
    names = {setting.name for setting in SETTINGS} - {each.name for each in new_row[1:-1]}
    choices = {choice for setting in SETTINGS if setting.name not in open_ended for choice in setting.choices}
    assert (names | choices) - quoted == set()
