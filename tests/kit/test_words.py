import re
from pathlib import Path
from string import Formatter

import pytest

from pages.kit import words
from pages.kit.words import LANGUAGES, Voice, math, namespace, say, speaking

PAGES = Path(words.__file__).parents[2]
NAMESPACES = sorted(path.stem for path in Path(words.__file__).parent.glob("*.toml"))


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


@pytest.mark.parametrize("name", NAMESPACES)
def test_every_text_is_in_both_languages_with_the_same_fields(name):
    for key, entry in namespace(name).items():
        assert tuple(entry) == LANGUAGES, key
        assert fields(entry["en"]) == fields(entry["zh"]), key
        wordy = re.search(r"[a-z]{4,} [a-z]{2,}", re.sub(r"\{.*?\}|<.*?>", "", entry["en"]))
        assert not wordy or re.search(r"[\u4e00-\u9fff]", entry["zh"]), key


def test_every_key_in_the_source_has_a_text():
    sources = [path for path in PAGES.rglob("*") if path.suffix in (".py", ".html", ".jinja")]
    pattern = re.compile(r"""(?:say|Refusal|comment)\(\s*["'](\w+)\.(\w+)["']""")
    used = {found for path in sources for found in pattern.findall(path.read_text(encoding="utf-8"))}
    scripts = "".join(path.read_text(encoding="utf-8") for path in PAGES.rglob("*.js"))
    used |= {("browser", key) for key in re.findall(r"\bwords\.(\w+)", scripts)}
    assert len(used) > 100
    assert [(name, key) for name, key in used if key not in namespace(name)] == []


def test_fields_are_escaped_and_not_restyled():
    assert math("{name}", name="<b>θ₀ & h</b>") == "&lt;b&gt;θ₀ &amp; h&lt;/b&gt;"


@pytest.mark.parametrize(("one_weight", "expected"), [(True, "f(x) = b + wx"), (False, "f(x) = b + w₁x")])
def test_the_newer_notation(one_weight, expected):
    with speaking(Voice("en", "wb", one_weight)):
        assert math("h(x) = θ₀ + θ₁x").striptags() == expected


def test_the_standard_chinese_terms():
    with speaking(Voice("zh")):
        assert [say(f"course.{lesson}") for lesson in ("cost_function", "svm")] == ["代价函数", "支持向量机"]
