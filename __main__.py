"""The `thetalab` command: start the app on this machine only. Arguments go to `streamlit run`."""

import os
import sys
from pathlib import Path

from streamlit.web import cli


def main() -> None:
    os.environ.setdefault("STREAMLIT_SERVER_ADDRESS", "localhost")
    app = Path(__file__).with_name("streamlit_app.py")
    cli.main(["run", str(app), *sys.argv[1:]], prog_name="thetalab")


if __name__ == "__main__":
    main()
