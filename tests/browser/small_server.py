"""`streamlit` with a budget too small for two visitors' rows. While a certain file exists, other work has the lane."""

import sys
import threading
import time
from pathlib import Path

from streamlit.web import cli

from pages.kit.hosts import streamlit as host
from pages.kit.hosts.budget import Budget, Holding


def occupy(budget, flag):
    other = Holding(lambda: None, budget.work)
    while True:
        budget.keep(other, 10**9 * flag.exists(), 60)
        flag.with_suffix(".seen").touch()
        time.sleep(0.05)


if __name__ == "__main__":
    host._budget = Budget(total=1_000_000, arrivals=1, work=1)
    threading.Thread(target=occupy, args=(host._budget, Path(sys.argv.pop(1))), daemon=True).start()
    cli.main()
