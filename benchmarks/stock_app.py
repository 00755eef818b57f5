"""The baseline: what a stock Streamlit page does with a slider, or with `?upload=1` with a file."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st
from sklearn.datasets import make_moons
from sklearn.svm import SVC

if "upload" in st.query_params:
    if file := st.file_uploader("Data"):
        table = pd.read_csv(file)
        st.plotly_chart(go.Figure(go.Scattergl(x=table.iloc[:, 0], y=table.iloc[:, -1], mode="markers")))
else:
    sigma = st.slider("sigma", 0.3, 1.3, 0.5, 0.01)
    X, y = make_moons(200, noise=0.2, random_state=0)
    model = SVC(gamma=1 / (2 * sigma**2)).fit(X, y)
    xs, ys = np.linspace(-2, 3, 150), np.linspace(-2, 2, 150)
    decision = model.decision_function(np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2))
    points = go.Scatter(x=X[:, 0], y=X[:, 1], mode="markers", marker_color=y)
    st.plotly_chart(go.Figure([go.Contour(x=xs, y=ys, z=decision.reshape(150, 150)), points]), key="field")
