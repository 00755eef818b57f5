"""A small map of machine learning."""

from collections.abc import Collection

from markupsafe import Markup

from pages.kit.words import say

_BRANCHES = {
    "supervised": ("regression", "classification"),
    "unsupervised": ("clustering", "structure"),
    "others": ("reinforcement", "recommenders"),
}


def field_map(field: str, here: str, playable: Collection[str]) -> Markup:
    """The row `here` is lit, and a click on a `playable` one puts its name in `field`."""
    rows = []
    for branch, kinds in _BRANCHES.items():
        for kind in kinds:
            lit = ' class="lit"' * (kind == here)
            link = f' data-set="{field}" data-value="&quot;{kind}&quot;"' * (kind in playable)
            name = f'<b class="{"theta" if kind in playable else "ink"}">{say(f"introduction.{kind}")}</b>'
            cells = (say(f"introduction.{branch}") * (kind == kinds[0]), name, say(f"introduction.{kind}_is"))
            rows.append(f"<tr{lit}{link}>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>")
    return Markup(f'<table class="table prose">{"".join(rows)}</table>')
