import pyte
import pytest
import zxingcpp
from PIL import Image, ImageColor, ImageOps

from lsq_ui.command.serve import terminal_qr

ADDRESS = "http://192.0.2.31:8501"


def photograph(output, background, foreground):
    """As a terminal of 80 columns shows it, with cells twice as high as wide."""
    screen = pyte.Screen(80, 40)
    pyte.Stream(screen).feed(output.replace("\n", "\r\n"))
    picture = Image.new("L", (screen.columns, screen.lines))
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell = screen.buffer[row][column]
            colour = foreground if cell.reverse else background if cell.bg == "default" else f"#{cell.bg}"
            picture.putpixel((column, row), ImageColor.getcolor(colour, "L"))
    enlarged = picture.resize((4 * screen.columns, 8 * screen.lines), Image.Resampling.NEAREST)
    return ImageOps.expand(enlarged, 16, background)


@pytest.mark.parametrize("theme", [("white", "black"), ("#1e1e1e", "#cccccc")], ids=["light", "dark"])
def test_a_scanner_that_reads_only_dark_on_light_gets_the_address(theme):
    found = zxingcpp.read_barcodes(photograph(terminal_qr(ADDRESS), *theme), try_invert=False)
    assert [code.text for code in found] == [ADDRESS]
