"""Line drawings for buttons, on a square of 24."""

from lsq_ui.boards.parts import Part, html

PATHS = {
    "undo": "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
    "redo": "m15 14 5-5-5-5M20 9H10a6 6 0 0 0 0 12h3",
    "reset": "M4 4v5h5M4.6 9A8 8 0 1 1 4 13",
    "add": "M9 12a3 3 0 1 0 0 6 3 3 0 0 0 0-6m0 2a1 1 0 1 0 0 2 1 1 0 0 0 0-2M17 4v7M13.5 7.5h7",
    "remove": "M5 7h14M10 7V4h4v3M7 7l1 13h8l1-13",
    "snap": "M4 9h16M4 15h16M9 4v16M15 4v16",
    "frame": "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M12 12h.01",
    "fullscreen": "M14 4h6v6M20 4l-7 7M10 20H4v-6M4 20l7-7",
    "menu": "M4 7h16M4 12h16M4 17h16",
    "theme": "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16v16M12 9h4M12 12h5M12 15h4",
    "share": "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
    "present": "M3 4h18M5 4v11h14V4M12 15v3M8 21l4-3 4 3",
    "keys": "M9 9a3 3 0 1 1 5 2.2c-1.2.9-2 1.5-2 3M12 18.5h.01",
    "close": "M6 6l12 12M18 6 6 18",
    "previous": "m15 5-7 7 7 7",
    "next": "m9 5 7 7-7 7",
    "first": "M6 5v14M18 5l-7 7 7 7",
    "play": "M7 4.5v15L19 12z",
    "pause": "M8 5v14M16 5v14",
    "download": "M12 4v11M7 11l5 5 5-5M5 20h14",
    "check": "m5 13 4 4L19 7",
}


def Icon(name: str) -> Part:
    return html(f'<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{PATHS[name]}"/></svg>')
