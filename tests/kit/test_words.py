import re
from pathlib import Path
from string import Formatter

import pytest

from pages.kit import tours, words
from pages.kit.words import LANGUAGES, TEX, Locale, html, math, namespace, say
from pages.kit.words.typesetting import FIELD
from pages.lessons import COURSE

PAGES = Path(words.__file__).parents[2]
NAMESPACES = [*sorted(path.stem for path in Path(words.__file__).parent.glob("*.toml")), *COURSE.names]


def fields(template):
    prose = TEX.sub(lambda found: "".join(f"{{{name}}}" for name in FIELD.findall(found[0])), template)
    return {name for _, name, _, _ in Formatter().parse(prose) if name}


def is_translated(name):
    """A lesson may be in English alone, but not in part."""
    return name not in COURSE.names or "zh" in namespace(name)["title"]


@pytest.mark.parametrize("name", NAMESPACES)
def test_every_text_is_in_both_languages_with_the_same_fields(name):
    for key, entry in namespace(name).items():
        assert tuple(entry) == (LANGUAGES if is_translated(name) else ("en",)), key
        if not is_translated(name):
            continue
        assert fields(entry["en"]) == fields(entry["zh"]), key
        wordy = re.search(r"[a-z]{4,} [a-z]{2,}", re.sub(r"\$.+?\$|\{.*?\}|<.*?>", "", entry["en"]))
        assert not wordy or re.search(r"[\u4e00-\u9fff]", entry["zh"]), key


@pytest.mark.parametrize("name", COURSE.names)
def test_every_step_is_in_both_languages(name):
    texts = [text for step in tours.guide(name) for text in (step, step.reveal or step, *step.choices)]
    assert all(text.en and bool(text.zh) == is_translated(name) for text in texts)


def test_every_key_in_the_source_has_a_text():
    sources = [path for path in PAGES.rglob("*") if path.suffix in (".py", ".html")]
    pattern = re.compile(r"""(?:say|Refusal)\(\s*["'](\w+)\.(\w+)["']""")
    used = {found for path in sources for found in pattern.findall(path.read_text(encoding="utf-8"))}
    scripts = "".join(path.read_text(encoding="utf-8") for path in PAGES.rglob("*.js"))
    used |= {("browser", key) for key in re.findall(r"\bwords\.(\w+)", scripts)}
    assert len(used) > 100
    assert [(name, key) for name, key in used if key not in namespace(name)] == []


def test_fields_are_escaped_and_not_restyled():
    assert math("{name}", name="<b>θ₀ & h</b>").worded(Locale()) == "&lt;b&gt;θ₀ &amp; h&lt;/b&gt;"


def test_text_that_is_added_or_joined_is_escaped():
    text = "<" + html("<i>{}</i>", "{0}&") + html("<br>").join(["<", math("x")]) + math("y") * False
    assert text.worded(Locale()) == "&lt;<i>{0}&amp;</i>&lt;<br>x"


def test_a_text_cannot_be_used_without_a_locale():
    with pytest.raises(TypeError, match="locale"):
        f"{say('frame.undo')}"


@pytest.mark.parametrize(("one_weight", "expected"), [(True, "f(x) = b + wx"), (False, "f(x) = b + w₁x")])
def test_the_newer_notation(one_weight, expected):
    assert math("h(x) = θ₀ + θ₁x").worded(Locale("en", "wb", one_weight)).striptags() == expected


def test_the_standard_chinese_terms():
    titles = [say(f"{lesson}.title").worded(Locale("zh")) for lesson in ("cost_function", "svm")]
    assert titles == ["代价函数", "支持向量机"]
