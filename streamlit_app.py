"""Home: the course map."""

from pages.kit.stage import show_home

show_home()
