"""Summaries, side cells, sideways tables, codes and prose; and clean files, which are left as they are."""

from pathlib import Path

import numpy as np
import pytest

from pages.kit.tables import Choice, Question, choose
from pages.kit.words import Refusal

from .reading import LINEAR, PLANE, points, select, table_of

MARKS = "group,hours,score\nA,1,12\nB,2,14\nC,3,16\nD,4,18\nE,5,20\n"
LINE = [[1, 12], [2, 14], [3, 16], [4, 18], [5, 20]]


def suggested(text, need=LINEAR):
    """The selection after the one question that the file must bring, answered as suggested."""
    with pytest.raises(Question) as asked:
        select(text, need)
    return select(text, need, answers={asked.value.guess.id: asked.value.guess.value})


@pytest.mark.parametrize(
    "text",
    [
        *(MARKS + foot for foot in ("Alles,15,80", ",15,80", "F,15,80", "合计,15,80", "Total,,80", "Schnitt,3,16")),
        MARKS + "Mittel,3,16\nStreuung,1.58,3.16",
        MARKS + "\nSum,15,80\nMin,1,12\nMax,5,20\nCount,5,5\nSource: the registrar",
        MARKS + "F,3,absent",
        MARKS + "\nMean,3,16\nSD,1.58,3.16\nN,5,5",
        "Boys,,,Girls,\nh,s,,h,s\n1,12,,5,1\n2,14,,6,0\n3,16,,7,3\n4,18,,1,1\n5,20,,2,2",
        "y = f(x)\n1 12\n2 14\n3 16\n4 18\n5 20",
        MARKS.replace("A,", "World,15,80\nA,"),
        MARKS.replace("D,", "North,6,42\nD,") + "Subtotal,9,38\nAll,15,80",
        MARKS.replace("C,", "Subtotal,3,26\nAverage,1.5,13\nC,") + "Subtotal,12,54\nAverage,4,18\nGrand total,15,80",
        MARKS.replace("D,", "group,hours,score\nD,"),
        MARKS + "\nLast year\ngroup,age,height\nA,9,130\nB,8,120",
        "1,12\n2,14\n3,16\n4,18\n5,20\n15,80",
        "h,s,,,\n1,12,,mean,16\n2,14,,best,20\n3,16,,,\n4,18,,,\n5,20,,,",
        "h,s\n1,12,,mean,16\n2,14\n3,16\n4,18\n5,20",
        "h,s,,\n1,12,mean,16\n2,14,,\n3,16,,\n4,18,,\n5,20,,",
        "stat,value,,h,s\nmean,16,,1,12\nmax,20,,2,14\n,,,3,16\n,,,4,18\n,,,5,20",
        "x,y,,x,y\n1,12,,5,1\n2,14,,6,0\n3,16,,7,3\n4,18,,1,1\n5,20,,2,2",
        "h,s,bonus\n1,12,\n2,14,3\n3,16,\n4,18,\n5,20,1",
        "h,s,prediction\n1,12,11\n2,14,15\n3,16,16\n4,18,17\n5,20,21",
        "code,h,s\n5830112,1,12\n5830457,2,14\n5831009,3,16\n5832280,4,18\n5832934,5,20",
        "h,s,ref\n1,12,5830112\n2,14,9830457\n3,16,1831009\n4,18,5832280\n5,20,2832934",
        "city h s\nNew York 1 12\nOhio 2 14\nUtah 3 16\nSan Luis Obispo 4 18\nIowa 5 20",
        "hours\t1\t2\t3\t4\t5\nscore\t12\t14\t16\t18\t20",
        "Month,Jan,Feb,Mar,Apr,May\nSales,12,14,16,18,20\nCosts,1,3,2,2,5",
        "% marks\n% h s\n1 12\n2 14\n% 9 9\n3 16\n4 18\n5 20\n% end",
    ],
)
def test_only_the_data_is_fitted(text):
    assert points(select(text)) == LINE


@pytest.mark.parametrize(
    "text",
    [
        MARKS + "Total,99,999",
        MARKS + "F,3,16",
        MARKS + "Whole class,16,75",
        MARKS + "Total,15,80\nPass rate,0.4,0.6",
        MARKS.replace("A,", "Points Possible,10,100\nA,"),
        MARKS + "F,6,-999",
        "1 2 3 4 5\n12 14 16 18 20",
    ],
)
def test_thin_evidence_brings_one_question(text):
    assert points(suggested(text)) == LINE


@pytest.mark.parametrize(
    "text",
    [
        "1,2\n2,4\n3,6\n6,12",
        "1,3\n2,5\n3,8\n5,13",
        "1,2\n2,4\n\n3,6",
        "day,y\n2024-01-15,1.5\n2024-02-20,-2.25\n2024-03-25,4.75\n2024-04-18,4",
        "2000,1950\n3000,2400\n1500,1100",
        "x,y\n1,199\n2,299\n3,999\n4,399",
        "x,y\n1,-50\n2,-99\n3,-80\n4,-20",
        "time,y\n12000,1\n25000,2\n41000,3",
        "price,rooms,y\n399900,3,1\n329900,2,5\n369000,4,2",
        "rank,h,s\n#1,4,18\n#2,2,14\n#3,3,16",
        "a,b,grade\n1,2,good\n3,4,bad\n2,6,good\n2,4,average\n7,1,average",
    ],
)
def test_data_that_only_resembles_something_else(text):
    table = table_of(text)
    data = choose(table, LINEAR)
    assert len(data.y) == sum(any(map(str.isdigit, line)) for line in text.split("\n"))
    assert {column.kind for column in table.columns} <= {"number", "label", "text", "date", "count", "empty"}


def test_clean_files_bring_no_question_and_lose_no_row():
    random, disturbed = np.random.default_rng(0), []
    for _ in range(400):
        m, n, decimals = random.integers(5, 60), random.integers(2, 5), random.integers(0, 3)
        size = 10.0 ** random.integers(1, 4, n)
        rows = (size * random.uniform(random.choice([-1, 0, 0.5]), 1, (m, n))).round(decimals)
        names = [f"{chr(65 + i % 26)}{'aeiou'[i % 5]}{'lmn'[i % 3]}," * (m % 2) for i in range(m)]
        lines = [name + ",".join(f"{v:.{decimals}f}" for v in row) for name, row in zip(names, rows, strict=True)]
        try:
            if points(select("\n".join(lines))) != rows.tolist():
                disturbed.append(lines)
        except Refusal:
            disturbed.append(lines)
    assert disturbed == []


@pytest.mark.parametrize("statistic", [np.sum, np.mean, lambda rows, axis: np.std(rows, axis=axis, ddof=1)])
def test_a_summary_under_any_label_is_never_fitted_in_silence(statistic):
    random = np.random.default_rng(1)
    for _ in range(60):
        rows = random.uniform(0, 100, (random.integers(4, 300), random.integers(2, 5))).round(1)
        labelled = [*zip(range(101, 999), rows, strict=False), ("Ergebnis", statistic(rows, axis=0).round(2))]
        lines = [",".join(map(str, [label, *row])) for label, row in labelled]
        table = table_of("\n".join(["id," + ",".join("abcd"[: rows.shape[1]]), *lines]))
        assert table.reasons.tolist() == ["header", *[""] * len(rows), "summary"]


def test_subtotals_all_through_a_long_table():
    groups = np.random.default_rng(2).integers(1, 500, (60, 25, 2))
    text = "\n".join(f"{a},{b}" for group in groups for a, b in [*group, group.sum(axis=0)])
    assert points(select(text)) == groups.reshape(-1, 2).tolist()


def test_many_series_under_a_row_of_years_are_asked_about():
    text = "country,2019,2020,2021\n" + "".join(f"C{chr(97 + i)},{i * i},{i + 3},{i * 7 % 5}\n" for i in range(12))
    assert points(suggested(text)) == [[2019, 0], [2020, 3], [2021, 0]]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("Jan,Feb,Mar", [1, 2, 3]),
        ("November,December,January", [11, 12, 13]),
        ("Oct 2020,Jan 2021,Apr 2021", [2020.75, 2021, 2021.25]),
        ("20-Oct,21-Jan,21-Apr", [2020.75, 2021, 2021.25]),
        ("Q4 2020,Q1 2021,Q2 2021", [2020.75, 2021, 2021.25]),
        ("4Q2020,1Q2021,2Q2021", [2020.75, 2021, 2021.25]),
        ("2020年第四季度,2021年第一季度,2021年第二季度", [2020.75, 2021, 2021.25]),
        ("2020M10,2021M01,2021M04", [2020.75, 2021, 2021.25]),
        ("202010,202101,202104", [2020.75, 2021, 2021.25]),
        ("2020.10,2021.01,2021.04", [2020.75, 2021, 2021.25]),
        ("2008-09,2009-10,2010-11", [2008, 2009, 2010]),
        ("23:40,23:50,0:10", [1420, 1430, 1450]),
        ("11:30,12:30,1:30", [690, 750, 810]),
        ("30.03,31.03,01.04", [89, 90, 91]),
        ("24.12.,31.12.,7.1.", [358, 365, 372]),
        ("11:00 AM,12:00 PM,1:00:30 PM", [660, 720, 780.5]),
        ("45292,45293,45658", [2024, 2024 + 1 / 366, 2025]),
        ("31122023,01012024,15012024", [2023 + 364 / 365, 2024, 2024 + 14 / 366]),
        ("1/15/39,1/15/41,1/15/43", [year + 14 / 365 for year in (1939, 1941, 1943)]),
        ("1/15/99,1/15/01,1/15/21", [year + 14 / 365 for year in (1999, 2001, 2021)]),
    ],
)
def test_moments(cells, values):
    rows = (f"{cell},{y}" for cell, y in zip(cells.split(","), (7, 3, 8), strict=True))
    assert select("\n".join(["date,y", *rows])).X[:, 0] == pytest.approx(values, rel=1e-13)


def test_a_clock_without_its_colon():
    assert select("time,y\n0845,1\n0900,5\n1015,2").X[:, 0].tolist() == [525, 540, 615]


def test_the_suggested_order_spaces_the_dates_evenly():
    assert suggested("d,y\n01/11/2023,7\n01/12/2023,3\n01/01/2024,8").X[1, 0] == 2023 + 334 / 365


@pytest.mark.parametrize("row", ["3,999", "99,70", "4,-1"])
def test_an_ordinary_code_stands_out_among_enough_values(row):
    clean = [[2, 55], [5, 71], [3, 62], [8, 90], [6, 74], [10, 97], [1, 58]]
    assert points(suggested("\n".join([row, *(f"{a},{b}" for a, b in clean)]))) == clean


def test_points_on_a_line_are_not_taken_for_their_own_mean():
    random = np.random.default_rng(3)
    for _ in range(200):
        x = random.integers(1, 12, random.integers(4, 40))
        assert len(select("x,y\n" + "\n".join(f"{a},{2 * a + 1}" for a in x)).y) == len(x)


def test_days_that_count_on_from_45292_are_asked_about_unless_named():
    assert suggested("45292,7\n45299,3\n45306,8").X[0, 0] == 2024


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Chapter 1 starts on page 5\nChapter 2 starts on page 19\nThe exam is on June 3 at 9", "prose or a program"),
        ("1. Read 20 pages\n2. Solve 5 problems\n3. Write 300 words", "prose or a program"),
        ("x = [1, 2, 3]\ny = [3, 5, 7]", "prose or a program"),
        ("x,y\n1,2\n2,four\n3,six\n4,eight", "“four” in row 3 of “y”"),
        ("x = [2, 5, 1, 7, 3, 4]\ny = [55, 71, 50, 80, 60, 66]", "prose or a program"),
        ("import numpy as np\nX = np.array([[1, 2],\n" + "[3, 4],\n" * 30 + "[5, 6]])", "prose or a program"),
        ("name,score\nAnn,55\nJan,62\nBob,71", "“Ann” in row 2"),
        ("name,hours,score\nAnn,2,55/100\nMay,3,62/100\nBob,5,71/100", "“55/100” in row 2"),
        ("id,price\n101,5\n102,7\n107,9", "“id” looks like an ID"),
        ("a,b\n1,\n2,\n3,\n4,\n5,6", "“b” is mostly blank"),
    ],
)
def test_refusals_name_their_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        select(text)


def test_no_program_of_this_project_is_taken_for_data():
    root = Path(__file__).parents[3]
    sources = [*(root / "core").rglob("*.py"), *(root / "pages").rglob("*.js"), *(root / "pages").rglob("*.css")]
    assert len(sources) > 50
    for path in sources:
        with pytest.raises(Refusal) as refused:
            select(path.read_bytes())
        assert not isinstance(refused.value, Question), path


def corrected(text, **corrections):
    """`row_3="drop"` is the answer "row:3"."""
    scope = table_of(text).scope
    return {scope + name.replace("_", ":"): answer for name, answer in corrections.items()}


def test_every_guess_can_be_corrected():
    text = MARKS + "Total,15,80"
    assert points(select(text, answers=corrected(text, row_7="keep", row_3="drop"))) == [LINE[0], *LINE[2:], [15, 80]]
    assert points(select(text, answers=corrected(text, missing_2="14 20.0"))) == [LINE[0], *LINE[2:4]]
    lower = select(MARKS, answers=corrected(MARKS, header="3"))
    assert (lower.names, points(lower)) == (("2", "14"), LINE[2:])
    assert select(MARKS, answers=corrected(MARKS, header="none")).names == ("x₂", "y")
    assert points(select("1,2,3\n4,5,7", answers={"/swap": "swapped"})) == [[1, 4], [2, 5], [3, 7]]
    declared = "Missing: -9\na,b\n1,-9\n2,3\n4,4"
    assert select(declared, answers=corrected(declared, missing_1="")).y.tolist() == [-9, 3, 4]
    assert points(select("id,price\n101,5\n102,7", choice=Choice((0,)))) == [[101, 5], [102, 7]]


def test_a_comment_chosen_as_the_header_survives_a_swap():
    table = table_of("1,2\n3,5\n% x,7", {"/kept/header": "3", "/swap": "swapped"})
    assert table.sheet.text(slice(None)) == [["% x"], ["7"]]


def test_dropping_a_row_does_not_bring_its_total_back():
    text = MARKS + "F,15,80"
    assert points(select(text, answers=corrected(text, row_2="drop"))) == LINE[1:]


def test_a_code_is_missing_in_its_own_column_only():
    text = "glucose,age,sick\n0,30,0\n120,0,0\n150,50,1"
    assert points(select(text, PLANE, answers=corrected(text, missing_0="0"))) == [[120, 0, 0], [150, 50, 1]]
