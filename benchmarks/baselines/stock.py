"""The same lesson in stock Streamlit: a slider in a fragment, a number and two plotly charts."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st


@st.fragment
def lesson() -> None:
    x = np.arange(5.0)
    y = np.array([1, 4, 5, 4, st.slider("y", 0.0, 10.0, 6.0, 0.01)])
    w, b = np.polyfit(x, y, 1)
    st.metric("w", f"{w:.4f}")
    st.plotly_chart(
        go.Figure([go.Scatter(x=x, y=y, mode="markers"), go.Scatter(x=x, y=w * x + b)]), key="data"
    )
    slopes, heights = np.linspace(-1, 3, 40), np.linspace(-3, 7, 40)
    loss = ((y - slopes[None, :, None] * x - heights[:, None, None]) ** 2).sum(axis=2)
    st.plotly_chart(go.Figure(go.Contour(x=slopes, y=heights, z=loss)), key="plane")


lesson()
