"""Each symbol's colour, and the key of its name in symbols.toml."""

_COLOURS = {"θ": "theta", "α": "alpha", "σ": "sigma", "λ": "lambda", "C": "lambda", "J": "cost"}
_KEYS = {letter: letter for letter in "CJKXfghijmnxyz"} | {
    "α": "alpha",
    "λ": "lambda",
    "σ": "sigma",
    "μ": "mu",
    "ℓ": "landmark",
    "Σ": "sum",
    "∑": "sum",
    "∂": "partial",
    "∇": "gradient",
    ":=": "becomes",
    "min": "min",
    "exp": "exp",
    "log": "log",
    "‖": "length",
}


def marks(letter: str, below: str, above: str, newer: bool, one_weight: bool) -> str:
    """The attributes of a symbol with these scripts. The newer notation's b and w count as θ."""
    if newer and letter in ("b", "w"):
        letter, below = "θ", "0" if letter == "b" else below or ("1" if one_weight else "j")
    key, colour = _key(letter, below, above, one_weight), _COLOURS.get(letter)
    return f' class="{colour}"' * bool(colour) + f' data-symbol="{key}"' * bool(key)


def _key(letter: str, below: str, above: str, one_weight: bool) -> str:
    if letter == "θ":
        return {"": "theta", "0": "intercept", "1": "slope" if one_weight else "weight"}.get(below, "weight")
    if letter in ("x", "y") and above.startswith("("):
        return "feature_of_example" if below else f"{letter}_of_example"
    if letter == "x" and below:
        return "one" if below == "0" else "feature"
    if letter == "X" and above == "T":
        return "transposed"
    return _KEYS.get(letter, "")
