"""Default columns, classes, and choices that arrive from the browser."""

import pytest

from pages.kit.scene import DataShape
from pages.kit.tables import Choice, choose, read_table
from pages.kit.words import Refusal

LINE = DataShape(labels=False, least_features=1, most_features=1)
MANY = DataShape(labels=False, least_features=1, most_features=50)
PLANE = DataShape(labels=True, least_features=2, most_features=2)
SHOP = """id,day,note,size,age,kind,price
1,2024-01-01,a,10,3.5,flat,100.5
2,2024-01-02,b,20,2.5,house,200.5
3,2024-01-03,c,30,1.5,Flat,250.5
4,2024-01-04,d,40,0.5,barn,400.5"""


def read(text):
    return read_table([("pasted.txt", text.encode())])


def test_kinds_levels_and_rows():
    table = read(SHOP)
    assert [c.kind for c in table.columns[:7]] == ["id", "date", "text", "number", "number", "label", "number"]
    assert table.columns[5].levels == ("barn", "flat", "house")
    assert table.reasons.tolist() == ["header", "", "", "", ""]


@pytest.mark.parametrize(
    ("text", "need", "names"),
    [
        (SHOP, LINE, ("size", "price")),
        (SHOP, MANY, ("size", "age", "price")),
        (SHOP, PLANE, ("size", "age", "kind")),
        (SHOP, DataShape(labels=False, least_features=3, most_features=3), ("day", "size", "age", "price")),
        ("n,y\n1,2\n2,4\n3,6", LINE, ("n", "y")),
        ("x1,x2,y\n1,5,2\n2,3,4\n3,8,6", MANY, ("x1", "x2", "y")),
        ("1,5,0\n2,3,1\n3,8,1", MANY, ("x₂", "y")),
        ("1,5,0\n2,3,1\n3,8,1", PLANE, ("x₁", "x₂", "y")),
        ("price,area,rooms\n9,5,2\n7,3,4\n3,8,6", MANY, ("area", "rooms", "price")),
        ("price,ads,sales\n9,5,2\n7,3,4\n3,8,6", MANY, ("price", "ads", "sales")),
        ("one,x,y\n1,5,2\n1,3,4\n1,8,6", LINE, ("x", "y")),
        ("height,weight,Index\n170,60,2\n180,95,4\n160,50,2", PLANE, ("height", "weight", "Index")),
    ],
)
def test_default_columns(text, need, names):
    data = choose(read(text), need)
    assert data.names == names
    assert choose(read(text), need, data.choice).X.tolist() == data.X.tolist()


@pytest.mark.parametrize(
    "labels",
    [
        "1 0 1.0 0",
        "+1 -1 1 -1",
        "TRUE false True FALSE",
        "yes No YES no",
        "是 否 是 否",
        "+ - + -",
        "M B m b",
    ],
)
def test_labels(labels):
    rows = (f"{i + 0.5},{i * i},{label}" for i, label in enumerate(labels.split()))
    assert choose(read("\n".join(rows)), PLANE).y.tolist() == [1, 0, 1, 0]


def test_a_negation_is_class_zero():
    data = choose(read("a,b,c\n5,2,admitted\n3,4,not admitted"), PLANE)
    assert data.classes == ("not admitted", "admitted")


def test_one_class_against_the_rest():
    data = choose(read(SHOP), PLANE, Choice(positive="flat"))
    assert data.y.tolist() == [1, 0, 1, 0]
    assert data.classes == ("barn, house", "flat")


def test_a_chosen_column_of_two_words_is_a_feature_of_zeros_and_ones():
    data = choose(read("smoker,y\nyes,3\nno,4\nyes,5"), LINE, Choice(features=(0,)))
    assert data.X.tolist() == [[1], [0], [1]]


@pytest.mark.parametrize(
    ("need", "choice", "key"),
    [
        (LINE, Choice((8,)), "tables.bad_choice"),
        (LINE, Choice((-1,)), "tables.bad_choice"),
        (LINE, Choice(("3",)), "tables.bad_choice"),
        (LINE, Choice(3), "tables.bad_choice"),
        (LINE, Choice(target=True), "tables.bad_choice"),
        (LINE, Choice((3,), 3), "tables.column_twice"),
        (LINE, Choice(()), "tables.too_few_features"),
        (LINE, Choice((3, 4)), "tables.too_many_features"),
        (LINE, Choice((2,)), "tables.unread_cell"),
        (LINE, Choice(target=5), "tables.not_usable"),
        (PLANE, Choice(target=1), "tables.not_classes"),
        (PLANE, Choice(positive="castle"), "tables.unknown_class"),
        (PLANE, Choice((3, 5)), "tables.no_labels"),
    ],
)
def test_choices_are_checked(need, choice, key):
    with pytest.raises(Refusal) as refused:
        choose(read(SHOP), need, choice)
    assert refused.value.key == key


def test_one_class_is_refused():
    with pytest.raises(Refusal, match="Two classes"):
        choose(read("a,b,c\n5,2,1\n3,4,1\n,6,0"), PLANE)
