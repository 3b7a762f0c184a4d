"""Least Squares Lab. Start it with `streamlit run app.py`."""

import streamlit as st

from lsq_ui.server.lifespan import lifespan
from lsq_ui.server.routes import middleware, routes
from lsq_ui.views import PAGES


def main() -> None:
    pages = [st.Page(f"pages/{page.name}.py", url_path=page.path, default=not page.path) for page in PAGES]
    st.navigation(pages, position="hidden").run()


# With a script in place of this callable, a deep link to a cold server would skip this file.
app = st.App(main, routes=routes(), middleware=middleware(), lifespan=lifespan)
