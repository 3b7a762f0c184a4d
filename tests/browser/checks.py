"""What must be true of any screen, whatever led to it."""

import re

NEVER_SHOWN = re.compile(
    r"NaN|Infinity|(?<![a-z] )undefined|\bnull\b|\[object|Traceback|\{\w+\}"
    r"|[−-]0(\.0+)?(?![\d.])|\.99999"
)

BROKEN = '[d*="NaN"], [x="NaN"], [y="NaN"], [data-value="NaN"], merror, .katex-error, .stException'

# Whatever reaches past its panel, or makes a panel scroll, is cut off on a projector.
SPILLS = """() => [...document.querySelectorAll(".lsq .panel")].filter((panel) => panel.checkVisibility())
  .flatMap((panel) => {
    const edge = panel.getBoundingClientRect();
    return [...panel.querySelectorAll("math, table, button, input, select, p, td")]
      .filter((part) => part.checkVisibility() && !part.closest(".visually-hidden"))
      .filter((part) => {
        const { right, bottom } = part.getBoundingClientRect();
        return right > edge.right + 1 || bottom > Math.min(edge.bottom, innerHeight) + 1;
      })
      .map((part) => part.textContent.trim().slice(0, 40) || part.tagName);
  })"""

SMALL_TARGETS = """() =>
  [...document.querySelectorAll(
    ".st-key-page :is(button, select, input, summary, a, .handle), .st-key-tools button")]
  .filter((part) => part.checkVisibility({ opacityProperty: true, visibilityProperty: true }))
  .filter((part) => getComputedStyle(part).display !== "inline" && part.offsetWidth > 1)
  .map((part) => (part.matches("[type=radio], [type=checkbox]") && part.closest("label")) || part)
  .filter((part) => Math.min(part.offsetWidth, part.offsetHeight) < 44)
  .map((part) => part.outerHTML.slice(0, 120))"""


def assert_nothing_broken_shows(tab):
    shown = tab.page.evaluate("document.body.innerText")
    assert not NEVER_SHOWN.search(shown), (tab.page.url, NEVER_SHOWN.search(shown))
    assert tab.page.locator(BROKEN).count() == 0
    assert tab.faults == [], tab.faults[0]


def serious_faults(tab, run="axe.run('.st-key-page, .lsq')"):
    """What axe-core, already loaded in the page, rates as serious or critical."""
    violations = tab.page.evaluate(run)["violations"]
    serious = [fault for fault in violations if fault["impact"] in ("serious", "critical")]
    return [(fault["id"], node["html"][:100]) for fault in serious for node in fault["nodes"]]


SCREEN = """() => [...document.querySelectorAll(".st-key-page, body > .lsq:not(.notice)")].map((page) => {
  const all = (selector) => [...page.querySelectorAll(selector)].filter((part) => part.checkVisibility());
  const unseen = ".visually-hidden, .handle span, style, option";
  const said = all("*").filter((part) => !part.closest(unseen))
    .flatMap((part) => [...part.childNodes].filter((node) => node instanceof Text))
    .map((node) => node.data).join(" ");
  return {
    words: said.split(/\\s+/).filter(Boolean).join(" "),
    boxes: all("input:not([type=file]), select").map((part) => part.value),
    lines: all(".plot-layer :is(.lines, .contours) path").map((part) => part.getAttribute("d")),
    handles: all(".handle").map((part) => part.style.translate),
    // On Descent the sketch stands in for plotly while that loads, so its axes are compared instead.
    surfaces: all(".sketch canvas:not(.walk *)").map((part) => part.toDataURL().length),
  };
})"""


def screen(tab):
    """What a reader sees, in a form that can be compared."""
    return tab.page.evaluate(SCREEN)
