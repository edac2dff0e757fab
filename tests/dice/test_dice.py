import itertools
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from vtt.dice import parse, roll
from vtt.dice.odds import distribution
from vtt.dice.rolling import from_faces, from_total
from vtt.errors import BadLine


@pytest.mark.parametrize(
    ("text", "means"),
    [
        ("d20", "1d20"),
        (" 2D20KH1 + 5 ", "2d20kh1+5"),
        ("4d6dl1", "4d6kh3"),
        ("d%", "1d100"),
        ("1d20+5 adv", "2d20kh1+5"),
        ("d20 with disadvantage", "2d20kl1"),
        ("1d8 + @dex - 1d4 + -1", "1d8-1d4+2"),
        ("2d6*2 + dex/2", "2d6*2+1"),
        ("0", "0"),
    ],
)
def test_notation(text, means):
    assert str(parse(text, {"dex": 3}.get)) == means


@pytest.mark.parametrize(
    "text",
    [
        "",
        "+",
        "2d",
        "1d0",
        "1d6 3",
        "2d6kh3",
        "1001d6",
        "600d6+600d6",
        "1d1001",
        "1/0",
        "luck",
        "1d6+",
        "٣d6",
        "1+" * 300 + "1",
    ],
)
def test_what_is_not_dice_is_refused(text):
    with pytest.raises(BadLine):
        parse(text)


@given(st.text("0123456789dkhl+-*/ %@ax", max_size=12))
def test_any_text_is_refused_or_reads_back_from_how_it_is_written(text):
    try:
        dice = parse(text)
    except BadLine:
        return
    assert parse(str(dice)) == dice


def test_each_face_is_shown_and_dropped_ones_are_in_brackets():
    assert str(from_faces(parse("2d20kh1+1d4+3"), [4, 17, 2])) == "2d20kh1+1d4+3 [(4), 17] [2] = 22"


def test_a_roll_depends_only_on_the_seed_and_on_how_many_dice_came_before():
    assert roll(parse("6d20"), 7).faces[2:] == roll(parse("4d20"), 7, 2).faces != roll(parse("4d20"), 8, 2).faces


def test_every_face_is_about_as_likely():
    counts = Counter(face for n in range(6) for face in roll(parse("1000d6"), 1, n * 1000).faces)
    assert sorted(counts) == [1, 2, 3, 4, 5, 6] and sum((count - 1000) ** 2 / 1000 for count in counts.values()) < 20.5


@pytest.mark.parametrize("text", ["3d6", "4d6kh3", "3d8kl2-1d4+2", "2d20kl1", "2d6/2", "1d4*3-2d3kh1"])
def test_distributions_match_counting_every_roll(text):
    dice = parse(text)
    ways = list(itertools.product(*(range(1, term.faces + 1) for term in dice.terms for _ in range(term.count))))
    counts = Counter(from_faces(dice, faces).total for faces in ways)
    assert distribution(dice) == pytest.approx({total: count / len(ways) for total, count in counts.items()})


@pytest.mark.parametrize(
    ("dice", "summed", "faces"),
    [
        ("3d6+9", 6, []),
        ("3d6", 15, []),
        ("3d6", 17, [6, 6]),
        ("3d6", 4, [1, 1]),
        ("1d4+1d12", 15, []),
        ("2d20kh1", 20, [20]),
    ],
)
def test_a_typed_sum_has_only_the_faces_that_every_way_of_making_it_has(dice, summed, faces):
    assert [face for face, _ in from_faces(parse(dice), [summed]).kept] == faces


def test_a_typed_total_is_believed_and_is_never_a_natural_roll():
    assert [(r.natural, r.total) for r in (from_total(parse("2d20kl1+3"), total) for total in (23, 30))] == [
        (0, 23),
        (0, 30),
    ]
