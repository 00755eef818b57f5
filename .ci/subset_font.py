"""Cut the stage's maths font from TeX Gyre Pagella Math. Needs fonttools and brotli.

Usage: python .ci/subset_font.py /usr/share/texmf/fonts/opentype/public/tex-gyre-math/texgyrepagella-math.otf
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

TARGET = Path(__file__).parents[1] / "pages/kit/stage/web/fonts/maths.woff2"
NAME = "ThetaLab Math"  # the licence asks a derived font to take another name
SIGNS = "\u00a0±·×÷¯½ΔΣΦ‖…′ℎℓℝ←→⇒⟹∂∇∈∏∑−∗∘∙√∝∞∣∥∼≈≠≡≤≥≪≫⊤⋅⋮⋯⋱⟨⟩ˆ˜‾—\u0302\u0303\u0304\u0305\u20d7⏞⏟"
RANGES = [(0x20, 0x7E), (0x3B1, 0x3C9), (0x1D434, 0x1D467), (0x1D6FC, 0x1D71B)]  # ASCII, Greek, and their italics

font = TTFont(sys.argv[1], recalcTimestamp=False)
cutter = subset.Subsetter(subset.Options(layout_features=[], hinting=False, desubroutinize=True, name_IDs=[0, 1, 2]))
cutter.populate(text=SIGNS, unicodes=[code for first, last in RANGES for code in range(first, last + 1)])
cutter.subset(font)
for record in font["name"].names:
    if record.nameID == 1:
        record.string = NAME
font["CFF "].cff.fontNames = [NAME.replace(" ", "")]
# A screen needs larger scripts than print does.
constants = font["MATH"].table.MathConstants
constants.ScriptPercentScaleDown, constants.ScriptScriptPercentScaleDown = 74, 64
font.flavor = "woff2"
font.save(TARGET)
