"""MATLAB files, pairs of files, limits, and whatever else may be uploaded."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pages.kit.tables import Question, choose, read_table
from pages.kit.words import Refusal

from .reading import LINEAR, PLANE, mat, points, select, table_of, unzipped, xlsx, zipped

X = np.array([[1.234, 0.1 + 0.2], [2.345, -1e-30], [3.456, 7]])
Y = np.array([[0], [1], [1]], dtype=np.uint8)


@pytest.mark.parametrize(
    "content",
    [
        mat(X=X, y=Y),
        mat(True, y=Y.T, X=X, about="text", options={"a": 1}, z=X * 1j, alpha=0.1),
        mat(labels=Y, points=X),
        mat(data=np.hstack([X, Y])),
        mat(X_train=X.T, y_train=Y),
    ],
    ids=["plain", "among others", "other names", "one matrix", "an example in each column"],
)
def test_matlab_values_are_exact_and_unsigned_labels_do_not_wrap(content):
    data = select(content, PLANE)
    assert data.X.tolist() == X.tolist()
    assert (2 * data.y - 1).tolist() == [-1, 1, 1]


def test_matlabs_own_variables_are_not_data():
    content = mat(points=X, labels=Y, zzfunction=np.arange(900, dtype=np.uint8).reshape(450, 2))
    assert points(select(content.replace(b"zzfunction", b"__function"), PLANE)) == np.hstack([X, Y]).tolist()


def test_several_pairs_in_one_file_can_be_chosen_from():
    content = mat(x1=[1, 2, 4], y2=[9, 9, 7], x2=[5, 6, 8], y1=[3, 2, 1])
    assert list(table_of(content).options[0].options.values()) == ["x1, y1", "x2, y2"]
    assert points(select(content, answers={"sheet": "1"})) == [[5, 9], [6, 9], [8, 7]]


def test_a_missing_value_keeps_held_rows_in_step():
    data = select(mat(X=[1, np.nan, 3], y=[2, 4, 6], Xtest=[4, 5], ytest=[8, 10]))
    assert (data.y.tolist(), data.roles.tolist()) == ([2, 6, 8, 10], [0, 0, 2, 2])


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("x", "y", "expected"),
    [
        (("b.txt", b"1.5,2.5\n3.5,4.5"), ("a.txt", b"7\n8"), [[1.5, 2.5, 7], [3.5, 4.5, 8]]),
        (("b.txt", b"1\n2"), ("a_labels.txt", b"7\n8"), [[1, 7], [2, 8]]),
        (("x.txt", b"1\n\n3\n4"), ("y.txt", b"5\n6\n\n8\n"), [[1, 5], [4, 8]]),
        (("x.txt", b"\n2\n3\n4"), ("y.txt", b"5\n6\nNA\n8\n"), [[2, 6], [4, 8]]),
        (("x.txt", b"a\n\n2\n# checked\n3"), ("y.txt", b"5\n6\n7"), [[2, 6], [3, 7]]),
        (("x.txt", b"1 2 3 4 5"), ("y.txt", b"5\n9\n7\n6\n8"), [[1, 5], [2, 9], [3, 7], [4, 6], [5, 8]]),
        (("x.csv", b"id,a,b\n7,1,2\n9,3,4\n5,0,0"), ("y.csv", b"id,c\n9,8\n7,6"), [[1, 2, 6], [3, 4, 8]]),
        (("x.mat", mat(X=[1, 2, 4])), ("y.mat", mat(y=[3, 5, 6])), [[1, 3], [2, 5], [4, 6]]),
        (("x.csv", b"a,b\n1,2\n3,4"), ("y.csv", b"c\n7\n8"), [[1, 2, 7], [3, 4, 8]]),
    ],
)
def test_two_files(x, y, expected, order):
    data = choose(read_table([x, y][::order]), LINEAR)
    assert np.column_stack([data.X, data.y]).tolist() == expected


@pytest.mark.parametrize(
    ("files", "first_rows"),
    [
        ([("b.txt", b"1\n2"), ("a.txt", b"7\n8")], [[1], [7]]),
        ([("x.txt", b"1,5\n2,7"), ("y.txt", b"7\n8")], [[1.5], [1, 5]]),
    ],
)
def test_two_files_that_need_an_answer(files, first_rows):
    with pytest.raises(Question) as asked:
        choose(read_table(files), LINEAR)
    tables = [read_table(files, {asked.value.guess.id: value}) for value in asked.value.guess.options]
    assert [choose(table, LINEAR).X[0].tolist() for table in tables] == first_rows


REFUSED = {
    "tables.one_or_two_files": lambda: [],
    "tables.unequal_files": lambda: [b"1\n2\n3", b"1\n2"],
    "tables.no_target_file": lambda: [b"1 2\n3 4", b"1 2\n3 4"],
    "tables.libsvm": lambda: [b"+1 1:0.5 7:2\n-1 2:1.5\n"],
    "tables.repeated_key": lambda: [b"id,a,b\n1,2,3\n1,4,5", b"id,y\n1,2\n2,4"],
    "tables.hdf5": lambda: [b"MATLAB 7.3 MAT-file" + bytes(500)],
    "tables.picture": lambda: [b"\x89PNG\r\n\x1a\n" + bytes(500)],
    "tables.archive": lambda: [zipped({"data.csv": "1,2"})],
    "tables.markup": lambda: [b'[{"x": 1, "y": 2}]'],
    "tables.binary": lambda: [np.arange(100.0).tobytes()],
    "tables.damaged": lambda: [mat(X=X, y=Y)[:-10]],
    "tables.no_matrices": lambda: [mat(about="text")],
    "tables.unequal_matrices": lambda: [mat(X=X, y=[1, 2, 3, 4])],
    "tables.too_large": lambda: [b"1" * (20 * 2**20 + 1)],
    "tables.too_many_rows": lambda: [b"1,2\n" * 200_001],
    "tables.too_many_columns": lambda: [(b"1," * 500 + b"1\n") * 20],
    "tables.too_many_cells": lambda: [(b"1," * 499 + b"1\n") * 400 + b"1\n" * 30_000],
}


@pytest.mark.parametrize("key", REFUSED)
def test_refusals(key):
    with pytest.raises(Refusal) as refused:
        read_table([(f"file{i}", content) for i, content in enumerate(REFUSED[key]())])
    assert refused.value.key == key


def test_the_limits_themselves_are_read():
    assert select(b"x,y\n" + b"1,2\n" * 200_000).X.shape == (200_000, 1)
    assert len(read_table([("wide", (b"1," * 499 + b"1\n") * 20)]).columns) > 500


def test_small_files_that_unpack_too_large():
    for content in (zipped({"xl/workbook.xml": bytes(101 * 2**20)}), mat(True, X=np.zeros((27_000, 500)))):
        with pytest.raises(Refusal, match="unpacks"):
            select(content)


@given(
    rows=st.lists(st.tuples(*[st.floats(-1e99, 1e99)] * 2), min_size=1, max_size=8),
    form=st.sampled_from([",.", ";.", ";,", "\t.", "\t,", " ."]),
    newline=st.sampled_from(["\n", "\r\n", "\r"]),
)
def test_numbers_make_the_round_trip(rows, form, newline):
    separator, mark = form
    rows = [(0.5, 0.25), *rows]
    lines = [
        f"a{separator}b",
        *(separator.join(repr(value).replace(".", mark) for value in row) for row in rows),
    ]
    data = select(newline.join(lines).encode())
    assert list(zip(data.X[:, 0], data.y, strict=True)) == rows


def assert_read_or_refused(*contents):
    for need in (LINEAR, PLANE):
        try:
            data = choose(read_table([(f"f{i}", content) for i, content in enumerate(contents)]), need)
        except Refusal as refusal:
            assert refusal.message()
        else:
            assert len(data.X) == len(data.y) == len(data.roles) > 0
            assert (np.abs(np.column_stack([data.X, data.y])) < 1e100).all()


CELLS = st.sampled_from(
    [
        "",
        "1",
        "0",
        "2.5",
        "1,234",
        "1e999",
        "NA",
        "yes",
        "id",
        '"',
        "1/2/24",
        "0001-01-01 9:99",
        "5 kg",
        "Total",
    ]
) | st.text(max_size=3)
TEXTS = st.builds(
    lambda rows, separator: "\n".join(map(separator.join, rows)).encode(),
    st.lists(st.lists(CELLS, max_size=4), max_size=6),
    st.sampled_from(",;\t "),
)
EDITS = st.lists(st.tuples(st.integers(0, 10_000), st.integers(0, 255)), min_size=1, max_size=4)
WORKBOOK = xlsx(Data=[["a", "b", "c"], *np.hstack([X, Y]).tolist()])


def edited(content, edits):
    content = bytearray(content)
    for place, byte in edits:
        content[place % len(content)] = byte
    return bytes(content)


@settings(max_examples=150)
@given(st.lists(TEXTS, min_size=1, max_size=2))
def test_generated_tables(contents):
    assert_read_or_refused(*contents)


@settings(max_examples=200)
@given(st.sampled_from([b"a;b;c\n1,5;2;0\n3;4,5;1\n", mat(X=X, y=Y), mat(True, X=X, y=Y), WORKBOOK]), EDITS)
def test_damaged_files(content, edits):
    assert_read_or_refused(edited(content, edits))


@settings(max_examples=40)
@given(EDITS)
def test_damaged_sheets(edits):
    parts = unzipped(WORKBOOK)
    parts["xl/worksheets/sheet1.xml"] = edited(parts["xl/worksheets/sheet1.xml"], edits)
    assert_read_or_refused(zipped(parts))
