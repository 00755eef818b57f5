"""Text as people save it reads the same as a clean file, or brings a question."""

import numpy as np
import pytest

from pages.kit.scene import DataShape
from pages.kit.tables import Choice, Question, choose, read_table
from pages.kit.words import Refusal

from .reading import notes_of

LINEAR = DataShape(labels=False, least_features=1, most_features=50)
POINTS = [[1.5, 1200], [-2, 30.25], [4, 5]]


def select(text, choice=None, saved_as="utf-8", **answers):
    return choose(read_table([("pasted.txt", text.encode(saved_as))], answers), LINEAR, choice or Choice())


def points(data):
    return np.column_stack([data.X, data.y]).tolist()


@pytest.mark.parametrize(
    "text",
    [
        "a,b\n1.5,1200\n-2,30.25\n4,5",
        "a;b\r\n1,5;1200\r\n-2;30,25\r\n4;5\r\n",
        "a\tb\t\r1.5\t1200\t\r-2\t30.25\t\r4\t5\t\r",
        "  a     b\n 1.5  1.2e3\n  -2 30.25\n   4     5\n",
        "a b\n1,5 1200\n-2 30,25\n4 5\n",
        "# a b\n1.5 1200\n-2 30.25\n4 5\n",
        "a, b\n1.5, 1200\n-2, 30.25\n+4, 5\n",
        "a，b\n1.5，1200\n-2，30.25\n４，５\n",
        "| a | b |\n|---|---|\n| 1.5 | 1200 |\n| -2 | 30.25 |\n| 4 | 5 |\n",
        'a,b\n1.5,"1,200"\n-2,30.25\n4,5\n',
        '"a", "b"\n"1,5", "1.200,00"\n"-2", "30,25"\n"4", "5"\n',
        "a;b\n1,5;1 200\n-2;30,25\n4;5\n",
        "a;b\n1.5;1'200\n(2);30.25\n4;5\n",
        "a\tb\n1.5\t$1,200.00\n-2\t$30.25\n4\t$5\n",
        "a,b\n1.5 kg,1200%\n-2 kg,30.25%\n4 kg,5%\n",
        "town,a,b\nLeeds,1.5,1200\nYork,−2,30.25\nBath,4,5\n",
        "sep=;\na;b\n1,5;1200\n-2;30,25\n4;5\n",
        "Survey, 2024\nAuthor,Ann\n\na,b\n(m),(kg)\n1.5,1200\n-2,30.25\n4,5\n\nSource: us, 2024\n",
        ",,,\n,a,,b\n,1.5,,1200\n,,,\n,-2,,30.25\n,4,,5\n,,,\n",
        "name,a,b\nAl,1.5,1200\nBo,-2,30.25\nCy,4,5\nTotal,3.5,1235.25\n",
        'name,a,b\n"A, l",1.5,1200\n"B\no",-2,30.25\n5" disc,4,5\n',
        "a,b\nNA,1\n1.5,1200\n?,2\n-2,30.25\n3,\n7,inf\n1e200,1\n4,5\n",
        "Missing: -999\na,b\n1.5,1200\n-2,30.25\n3,-999.0\n4,5\n",
        "a,b\n1.5,1200\n-2,30.25\n3,1,400\n4,5\n",
        "a b\n1.5 1200\n-2 30.25\n7\n4 5\n",
        ",a,b\n7,1.5,1200\n0,-2,30.25\n3,4,5\n",
        '"a" "b"\n"1" 1.5 1200\n"2" -2 30.25\n"3" 4 5\n',
        "a,b,CustomerId\n1.5,1200,17\n-2,30.25,11\n4,5,90\n",
    ],
)
def test_messy_forms(text):
    data = select(text)
    assert (data.names, points(data)) == (("a", "b"), POINTS)


@pytest.mark.parametrize(
    "text",
    [
        "1.5,1200\n-2,30.25\n4,5",
        "1,5;1200\n-2;30,25\n4;5",
        "1,5 1200\n-2 30,25\n4 5",
        "My data\n1.5,1200\n-2,30.25\n4,5",
        "NA,3\n1.5,1200\n-2,30.25\n4,5",
        "floor area sale price\n1.5 1200\n-2 30.25\n4 5",
        "# one two three\n1.5 1200 # first\n% 9 9\n-2 30.25\n4 5",
        "(1.5, 1200)\n(-2, 30.25)\n(4, 5)",
        "[(1.5, 1200), (-2, 30.25), (4, 5)]",
        "[[1.5, 1200], [-2, 30.25], [4, 5]]",
        "[[ 1.5  1200. ]\n [-2.  30.25]\n [ 4.  5. ]]",
        "[1.5 1200; -2 30.25; 4 5]",
        "(1,5; 1200)\n(-2; 30,25)\n(4; 5)",
    ],
)
def test_no_header(text):
    data = select(text)
    assert (data.names, points(data)) == (("x", "y"), POINTS)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("utf-8", ("θ₀", "größe")),
        ("utf-8-sig", ("面积", "y")),
        ("utf-16", ("面积", "y")),
        ("utf-16-le", ("a", "b")),
        ("gbk", ("面积", "价格")),
        ("cp1252", ("Fläche", "prix €")),
        ("utf-8", ("<b>x</b>", "$a*b*c$")),
        ("utf-8", ("=1+1", "{y}")),
        ("utf-8", ("1st exam", "2nd exam")),
        ("utf-8", ("α", "β")),
        ("utf-8", ("m²", "€")),
        ("utf-8", ("# of rooms", "y")),
        ("utf-8", ("% change", "y")),
        ("utf-8", ("a", "a")),
    ],
)
def test_names_are_kept_as_typed(encoding, names):
    data = select(",".join(names) + "\n1.5,1200\n-2,30.25\n4,5", saved_as=encoding)
    assert (data.names, points(data)) == (names, POINTS)


def test_a_blank_is_left_out_and_said_so_with_the_name_escaped():
    data = select("<b>x</b>,y\n1,2\n2,4\n3,6\n,8\n")
    assert points(data) == [[1, 2], [2, 4], [3, 6]]
    assert notes_of(data) == ["Rows used: 3 of 4.", "Rows left out because “&lt;b&gt;x&lt;/b&gt;” is missing: 1."]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("a,b\n1,2\n2,4O\n3,6", "“4O” in row 3"),
        ("a;b\n1;2\n2;1 2345\n3;6", "“1 2345” in row 3"),
        ("面积,b\n1,2\n2,10³\n3,6", "“10³” in row 3"),
        ("a,b\n1,2k\n2,900\n3,6k", "“900” in row 3"),
        ("a,b\n1,2\n2,4,5\n3,6", "wrong number of cells): 1."),
        ("a,b,c\n1,2,\n3,6,", "Fitting “b” on “a”."),
    ],
)
def test_what_is_left_out_is_told(text, note):
    data = select(text)
    assert data.X.tolist() == [[1], [3]]
    assert any(note in line for line in notes_of(data))


def test_notes_are_in_the_visitors_language():
    assert "已跳过 1 行（表格上方的文字）。" in notes_of(select("Title\na,b\n1,2\n3,4"), "zh")


def test_letters_that_fit_two_encodings_are_shown_both_ways():
    text = "año,°C\n1,2\n3,4"
    with pytest.raises(Question) as asked:
        select(text, saved_as="cp1252")
    doubt = asked.value.guess
    assert "año, °C" in doubt.options[doubt.value]
    assert select(text, saved_as="cp1252", **{doubt.id: doubt.value}).names == ("año", "°C")


@pytest.mark.parametrize(
    ("text", "y"),
    [
        ("a,b\n1,25.461\n2,28.972", [25.461, 28.972]),
        ("a;b\n1;0.697\n2;1.774", [0.697, 1.774]),
        ("a\tb\n1.5\t25.461\n2\t28.972", [25.461, 28.972]),
        ("a;b\n1,5;25,461\n2;28,972", [25.461, 28.972]),
        ("a;b\n1;1.234\n2;1.234.567", [1234, 1234567]),
        ("a;b\n1;1,5\n2;2.5", [1.5, 2.5]),
    ],
)
def test_marks_that_the_file_settles(text, y):
    assert select(text).y.tolist() == y


@pytest.mark.parametrize(
    ("text", "first_values"),
    [
        ("a;b\n1,234;1\n2,500;2", {".": 1234, ",": 1.234}),
        ("a;b\n1.234;1\n2.500;2", {".": 1.234, ",": 1234}),
        ('a,b\n"1,234",1\n980,2', {".": 1234, ",": 1.234}),
        ("a,b\n01/02/2024,1\n01/03/2024,2", {"dmy": 2024 + 31 / 366, "mdy": 2024 + 1 / 366}),
        ('a,b\n1.234,1\n"2,5",2', {".": 1.234, ",": 1234}),
        ("0,1\n0.5,7\n1.5,8", {"1": 0.5, "none": 0}),
        ("town,2019,2020\nAyr,5,6\nEly,7,8", {"1": 5, "none": 2019}),
    ],
)
def test_true_ambiguities_are_asked(text, first_values):
    with pytest.raises(Question) as asked:
        select(text)
    answered = {value: select(text, **{asked.value.guess.id: value}).X[0, 0] for value in asked.value.guess.options}
    assert answered == pytest.approx(first_values, rel=1e-12)
    with pytest.raises(Question):
        select(text, **{asked.value.guess.id: "no such option"})


def test_an_unused_column_asks_nothing():
    assert points(select("a;b;c\n1,234;1;2\n2,500;3;4", Choice((1,), 2))) == [[1, 2], [3, 4]]


@pytest.mark.parametrize(
    "dates",
    [
        ("2024-01-01", "2024-07-20"),
        ("2024/1/1", "2024/7/20"),
        ("2024年1月1日", "2024年7月20日"),
        ("01.01.2024", "20.07.2024"),
        ("1/1/2024", "7/20/2024"),
        ("1-Jan-24", "20-Jul-24"),
        ("January 1, 2024", "July 20, 2024"),
        ("2024-01", "2024-07-20 12:00 AM"),
        ("2024-01-01T00:00:00Z", "2024-07-20T02:00:00+02:00"),
    ],
)
def test_dates_become_decimal_years(dates):
    data = select("when;y\n{};1\n{};2".format(*dates))
    assert data.X[:, 0] == pytest.approx([2024, 2024 + 201 / 366], rel=1e-13)
    assert any("decimal years" in note for note in notes_of(data))


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("", "tables.empty"),
        ("a,b\n", "tables.empty"),
        ("1\n2\n3\n", "tables.one_column"),
        ("a,b\nc,d\ne,f\n", "tables.no_numbers"),
        ("a,b\n1,5,2,5\n3,5,4,5\n", "tables.uneven_rows"),
        ('a,b,c\n1,2,x\n3,4,"y\n5,6,z\n', "tables.open_quote"),
        ("a,b\n1,\n,2\n", "tables.no_usable_rows"),
    ],
)
def test_refusals(text, key):
    with pytest.raises(Refusal) as refused:
        select(text)
    assert refused.value.key == key
