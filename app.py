"""Least Squares Lab. Start it with `streamlit run app.py`."""

import streamlit as st

from lsq_ui import lab
from lsq_ui.server.lifespan import lifespan
from lsq_ui.server.routes import middleware, routes


def main() -> None:
    lab.run(["fit", "derivation", "convexity", "descent", "matrix", "log_linear", "practice", "data"])


# With a script in place of this callable, a deep link to a cold server would skip this file.
app = st.App(main, routes=routes(), middleware=middleware(), lifespan=lifespan)
