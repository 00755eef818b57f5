"""A small map of machine learning."""

from collections.abc import Collection

from ...kit.words import NO_TEXT, Text, html, say

_BRANCHES = {
    "supervised": ("regression", "classification"),
    "unsupervised": ("clustering", "structure"),
    "others": ("reinforcement", "recommenders"),
}


def field_map(field: str, here: str, playable: Collection[str]) -> Text:
    """The row `here` is lit, and a click on a `playable` one puts its name in `field`."""
    rows = []
    for branch, kinds in _BRANCHES.items():
        for kind in kinds:
            lit = ' class="lit"' * (kind == here)
            link = f' data-set="{field}" data-value="&quot;{kind}&quot;"' * (kind in playable)
            name = html('<b class="{}">{}</b>', "theta" if kind in playable else "ink", say(f"introduction.{kind}"))
            cells = (say(f"introduction.{branch}") * (kind == kinds[0]), name, say(f"introduction.{kind}_is"))
            rows.append(html(f"<tr{lit}{link}>{'<td>{}</td>' * len(cells)}</tr>", *cells))
    return html('<table class="table prose ink">{}</table>', NO_TEXT.join(rows))
