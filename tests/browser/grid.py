"""The table editor, used as a reader would. It is drawn on a canvas, so cells are found by the keyboard."""

GRID = "[class*=st-key-editor-grid]"
ROW_PIXELS = 35


def click_row(tab, row, x):
    tab.page.locator(f"{GRID} tbody tr").first.wait_for(state="attached")
    tab.page.locator(GRID).click(position={"x": x, "y": ROW_PIXELS * (row + 0.5)}, delay=20)
    return tab.frame()


def select(tab, column, row):
    """Both count from 1, and the row must be in sight."""
    click_row(tab, row, 50)  # on its number
    for _ in range(column):
        tab.press("ArrowRight")


def type_here(tab, text):
    tab.page.keyboard.press("Enter")
    tab.page.fill("#portal textarea", text)
    return send(tab.frame(), "Enter")


def type_in(tab, column, row, text):
    select(tab, column, row)
    return type_here(tab, text)


def paste(tab, column, row, text):
    tab.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    tab.page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    select(tab, column, row)
    return send(tab, "ControlOrMeta+v")


def send(tab, key):
    """The widget holds an edit back for a moment before it tells Python."""
    sent = len(tab.messages)
    tab.press(key)
    for _ in range(600):
        if len(tab.frame().messages) > sent:
            return tab.settle()
    raise TimeoutError("the edit was never sent")


def cells(tab):
    """The rows in sight that hold anything, as a screen reader gets them."""
    rows = tab.page.locator(f"{GRID} tbody tr").evaluate_all(
        "(rows) => rows.map((row) => [...row.cells].slice(1, -1).map((cell) => cell.textContent))"
    )
    return [row for row in rows if any(row)]


def write(tab, text):
    """Replaces the rows through “Edit as text”."""
    tab.page.get_by_role("button", name="Edit as text").click()
    tab.page.locator("[class*=st-key-editor-text] textarea").fill(text)
    tab.page.get_by_role("button", name="Apply").focus()
    return send(tab, "Enter").press("Escape").settle()
