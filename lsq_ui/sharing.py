"""A link as a QR code."""

from lsq_ui.page import Json, Request

SHARED_ORIGIN_VARIABLE = "LSQ_LAB_ORIGIN"
"""Where others reach this server. Links and QR codes use it in place of a loopback address."""


def qr_code(request: Request) -> Json:
    """An SVG image as a data address, or None if the link is too long for any QR code."""
    import segno

    try:
        code = segno.make_qr(request.payload, error="L")
    except segno.DataOverflowError:
        return None
    return code.svg_data_uri(light="#fff", omitsize=True)
