"""What must be true of any screen, whatever led to it."""

import re

NEVER_SHOWN = re.compile(
    r"NaN|Infinity|(?<![a-z] )undefined|\bnull\b|\[object|Traceback|\{\w+\}"
    r"|[−-]0(\.0+)?(?![\d.])|\.99999"
)

# Whatever reaches past its panel, or makes a panel scroll, is cut off on a projector.
SPILLS = """() => [...document.querySelectorAll("main .panel")].filter((panel) => panel.checkVisibility())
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
  [...document.querySelectorAll(".lab :is(button, select, input, summary, a, .handle)")]
  .filter((part) => part.checkVisibility() && getComputedStyle(part).display !== "inline")
  .map((part) => (part.matches("[type=radio], [type=checkbox]") && part.closest("label")) || part)
  .filter((part) => Math.min(part.offsetWidth, part.offsetHeight) < 44)
  .map((part) => part.outerHTML.slice(0, 120))"""


def settle(tab):
    """Waits for any answer from Python to arrive."""
    tab.page.wait_for_function("!document.querySelector('.lab [aria-busy=true]')?.checkVisibility()")
    return tab.frame()


def assert_nothing_broken_shows(tab):
    shown = tab.page.evaluate("document.querySelector('.lab').innerText")
    assert not NEVER_SHOWN.search(shown), (tab.page.url, NEVER_SHOWN.search(shown))
    assert (
        tab.page.locator('.lab :is([d*="NaN"], [x="NaN"], [y="NaN"], [data-value="NaN"], merror)').count()
        == 0
    )
    assert tab.faults == []


def serious_faults(tab, run="axe.run('main')"):
    """What axe-core, already loaded in the page, rates as serious or critical."""
    violations = tab.page.evaluate(run)["violations"]
    serious = [fault for fault in violations if fault["impact"] in ("serious", "critical")]
    return [(fault["id"], node["html"][:100]) for fault in serious for node in fault["nodes"]]
