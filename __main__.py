"""The `thetalab` command: start the app on this machine only. Arguments go to `streamlit run`."""

import os
import runpy
import sys
from pathlib import Path


def main() -> None:
    os.environ.setdefault("STREAMLIT_SERVER_ADDRESS", "localhost")
    app = Path(__file__).with_name("streamlit_app.py")
    sys.argv[1:1] = ["run", str(app)]
    runpy.run_module("streamlit", run_name="__main__")


if __name__ == "__main__":
    main()
