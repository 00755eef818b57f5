from pages.kit.hosts.streamlit import show
from pages.lessons import COURSE

show(COURSE, "logistic_regression")
