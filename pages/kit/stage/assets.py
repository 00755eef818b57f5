"""Where the browser's files are. plotly.js comes from the installed plotly package."""

from pathlib import Path

import plotly

WEB = Path(__file__).with_name("web")
PLOTLY = Path(plotly.__file__).with_name("package_data") / "plotly.min.js"
