"""What the lab's two dialogs hold, served or in the offline file: the link to the view, and the keys."""

from collections.abc import Collection

from lsq_core.limits import MAX_LINK_POINTS
from lsq_ui.boards.parts import Part, figure, tag
from lsq_ui.catalogue import t
from lsq_ui.figures.controls import Button, Switch
from lsq_ui.figures.layout import Column
from lsq_ui.settings import letters

MOST_QR_VERSION = 17
"""644 characters. A blurred picture of a 1280 × 720 screen, 512 pixels wide, stops decoding above 19."""

# Each row's text, its keys, and the page that it needs.
KEYS = (
    ("step", "PageDown,PageUp", ""),
    ("choose", "Tab,[,]", ""),
    ("move", "←,↑,↓,→", ""),
    ("fine", "Shift", ""),
    ("remove", "Delete", ""),
    ("undo", "Ctrl Z,Ctrl Y", ""),
    ("lines", "M,A", "fit"),
    ("derivation", "N,A,W", "derivation"),
    ("play", "K", "descent"),
    ("practice", "H,N", "practice"),
    ("present", "P,F", ""),
    ("lesson", "E", "data"),
    ("language", "L", ""),
    ("share", "S", ""),
    ("list", "?", ""),
)


def ShareLink() -> Part:
    """The link to the view on show and the HTML that embeds it, to copy, and whichever remarks apply."""

    def remark(name: str) -> Part:
        words = t(f"shell.share.{name}", limit=MAX_LINK_POINTS)
        return tag("p", words, css="text quiet", data_remark=name, hidden=True)

    box = tag("input", type="text", readonly=True, aria_label=t("shell.share.link"))
    menu = tag("select", tag("option", t("shell.share.whole_page"), value=""))
    embed = tag(
        "div",
        tag("label", tag("span", t("shell.share.embed")), menu, css="field"),
        tag("input", type="text", readonly=True, aria_label=t("shell.share.embed_code")),
        Button(t("shell.share.copy_embed"), action="copy-embed"),
        css="share-embed",
    )
    return figure(
        "share",
        {"copied": t("shell.share.copied"), "byHand": t("shell.share.copy_by_hand")},
        tag("div", box, Button(t("shell.share.copy"), action="copy-link", style="primary"), css="share-link"),
        embed,
        tag("p", css="text good", role="status"),
        *map(remark, ("too_many", "from_file", "file", "loopback")),
        css="column",
    )


def QrCode(link: str) -> Part | None:
    """None if it would be too dense to scan from a seat."""
    import segno

    try:
        code = segno.make_qr(link, error="L")
    except segno.DataOverflowError:
        return None
    if int(code.version) > MOST_QR_VERSION:
        return None
    return tag("img", src=code.svg_data_uri(light="#fff", omitsize=True), alt=t("shell.share.qr"), css="qr")


def KeyList(pages: Collection[str]) -> Part:
    rows = (
        part
        for name, keys, page in KEYS
        if not page or page in pages
        for part in (
            tag("dt", *(tag("kbd", key) for key in keys.split(","))),
            tag("dd", t(f"shell.keys.{name}")),
        )
    )
    return Column(tag("dl", *rows, css="key-list"), Switch(letters, t("shell.keys.letters")))
