import pytest

from tests.importers.files import said
from tests.importers.workbooks import ods, xlsx
from vtt.errors import FileProblem

BEASTS = [["Beasts of the fen"], ["Name", "HP", "AC", "CR", "Speed"], ["Волк", 1100.0, 13, 0.25, "40 ft., swim 10 ft."]]
FOLK = [["Name", "AC", "HP"], ['Tom "Eel", the elder', 11, 9]]


@pytest.mark.parametrize("book", [xlsx, ods])
def test_every_sheet_that_is_a_list_comes_in(load, book):
    opened = load(book({"Read me": [["Made for Friday"]], "Beasts": BEASTS, "Blank": [], "Folk": FOLK}), "list.bin")
    wolf, tom = opened.creatures
    assert (wolf.name, wolf.hp, wolf.fields["ac"], wolf.speeds) == ("Волк", 1100, 13, {"swim": 10})
    assert wolf.notes.startswith("CR 1/4") and (tom.name, tom.hp) == ('Tom "Eel", the elder', 9)
    assert "left out: Read me." in said(opened)


def test_a_hidden_sheet_is_named_and_left_out(load):
    opened = load(xlsx({"Beasts": BEASTS, "Old": FOLK}, hidden=["Old"]))
    assert len(opened.creatures) == 1 and "Hidden sheets were left out: Old" in said(opened)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (xlsx({"Costs": [["Item", "Price"], ["Rope", 1]]}), "no sheet has a header"),
        (xlsx({"Folk": FOLK}, last_row='<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'), "limit"),
        (xlsx({"Folk": FOLK}, last_row="<row><c><v>1</c>"), "can't be read"),
    ],
    ids=range(3),
)
def test_a_workbook_that_cannot_be_used_says_why(load, data, cause):
    with pytest.raises(FileProblem, match=cause):
        load(data)
