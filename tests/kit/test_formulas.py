import re

import numpy as np
import pytest
from msgspec import to_builtins

from pages.kit import tours
from pages.kit.formulas import factor, num, tex_lines, tex_matrix, tex_sum
from pages.kit.words import TEX, Locale, _converted, html, math, namespace, tex
from pages.lessons import COURSE
from tests.support.formulas import plain

from .test_words import NAMESPACES, fields

OLDER, NEWER, LINE = Locale(), Locale("en", "wb"), Locale("en", "wb", one_weight=True)
COST = r"J(\theta) = \frac{1}{2m} \sum_{i=1}^m \lights{squares}{(h_\theta(x^{(i)}) - y^{(i)})^2}"


def read(text, locale=OLDER):
    return plain(text.worded(locale))


def symbols(text, locale=OLDER):
    return re.findall('data-symbol="(.*?)"', text.worded(locale))


@pytest.mark.parametrize(
    ("template", "locale", "expected"),
    [
        (COST, OLDER, "J(θ) = (1/(2m))∑ᵢ₌₁ᵐ(h_θ(x⁽ⁱ⁾) − y⁽ⁱ⁾)²"),
        (COST, LINE, "J(w,b) = (1/(2m))∑ᵢ₌₁ᵐ(f_(w,b)(x⁽ⁱ⁾) − y⁽ⁱ⁾)²"),
        (r"θⱼ := θⱼ - α \frac{\partial J}{\partial θⱼ}", NEWER, "wⱼ := wⱼ − α((∂J)/(∂wⱼ))"),
        (r"\min_{θ₀, θ₁} J(θ₀, θ₁)", LINE, "min_(w,b)J(w,b)"),
        ("θ₀ + θ₁x + θ₁₀", LINE, "b + wx + w₁₀"),
        (r"\theta_0 + \theta_{1} x_1", NEWER, "b + w₁x₁"),
        (r"g(\theta^T x) \text{ with h}", NEWER, "g(w · x + b) with h"),
        (r"θⱼ \wb w, b", OLDER, "θⱼ"),
        (r"θⱼ \wb w, b", NEWER, "w,b"),
    ],
)
def test_the_two_notations(template, locale, expected):
    assert read(tex(template), locale) == expected


def test_prose_and_formulas_write_a_lines_cost_alike():
    assert read(math("J(θ) J(θ₀, θ₁)"), LINE) == "J(w, b) J(w, b)"


def test_numbers_fill_a_template_that_is_converted_once():
    read(tex("#a - #b", a=1, b=2))
    before = _converted.cache_info().misses
    assert read(tex("#a - #b", a=num(-3e-9), b=factor(-2.5))) == "−3×10⁻⁹ − (−2.5)"
    assert _converted.cache_info().misses == before


def test_sums_matrices_and_lines():
    total = tex_sum(np.array([-1.5, -2, 3e-9]), ["", "x₁²", html("{}", "<i>")])
    assert read(tex("h = #total", total=total)) == "h = −1.5 − 2x₁² + 3×10⁻⁹ · <i>"
    assert read(tex_matrix([[1, num(-2)], [tex("θ₀"), "…"]]), NEWER) == "[1, −2; b, …]"
    assert tex_lines("J &= #J", "&= 2", J=1).worded(OLDER).count("<td>") == 4


def test_a_line_breaks_only_outside_brackets_and_fractions():
    total = tex_sum([1, 2, 3], ["", "x", "x²"])
    pieces = [tex(form, s=total).worded(OLDER).count("<math") for form in ("h = #s", "h = g(#s)", r"\frac{#s}{2}")]
    assert pieces == [4, 2, 1]


def test_a_users_text_stays_text():
    name = r"<b>$\alpha$ #x {0} <sign>"
    assert read(tex("#name", name=name)) == read(math("$#name$", name=name)) == read(math("{name}", name=name)) == name


def test_words_hold_tex_between_dollars():
    assert read(math(r"\$5 for {m}, so $m = #m$", m=3)) == "$5 for 3, so m = 3"
    assert read(math("$5 or $6 for $x$，$7，$8")) == "$5 or $6 for x，$7，$8"


def test_symbols_are_named_in_formulas_and_in_prose():
    assert symbols(tex(COST)) == ["J", "theta", "m", "sum", "i", "m", "h", "x_of_example", "y_of_example"]
    for text in tex("h(x⁽ⁱ⁾) := θ₀ + α θ₁"), math("h(x⁽ⁱ⁾) := θ₀ + α θ₁"):
        assert symbols(text, LINE) == ["h", "x_of_example", "becomes", "intercept", "alpha", "slope"]
    every = tex(r"θ θ₀ θⱼ α λ σ μ C J K X Xᵀ f g h i j m n x y z x₀ x₁ x⁽ⁱ⁾ y⁽ⁱ⁾ x₁⁽ⁱ⁾ ℓ Σ ∂ ∇ := \min \exp \log \|")
    assert {*symbols(every), "slope"} == set(namespace("symbols"))


def test_a_misspelt_command_is_an_error():
    with pytest.raises(ValueError, match="thtea"):
        read(tex(r"\thtea"))


def texts_in(value):
    if isinstance(value, str):
        return [value]
    inside = value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
    return [text for part in inside for text in texts_in(part)]


def test_all_tex_in_words_and_tours_converts():
    for text in texts_in([*map(namespace, NAMESPACES), to_builtins([*map(tours.guide, COURSE.names)])]):
        assert not re.search("[\b\t\f\r]", text), text  # what TOML makes of \bar, \theta, \frac and \right
        for source in (found[0] for found in TEX.finditer(text)):
            for locale in OLDER, NEWER:
                assert read(math(source, **dict.fromkeys(fields(source), 1)), locale)
