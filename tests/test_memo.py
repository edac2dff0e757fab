"""What counts as the same question."""

import pytest

from vtt.memo import forget_all, memo


@memo(8)
def answer(*arguments, **named):
    return object()


@pytest.mark.parametrize("make", [lambda: int("1000"), lambda: "a b".upper(), lambda: (float("1.5"), None)])
def test_numbers_strings_and_points_match_by_value(make):
    assert answer(make()) is answer(make())


@pytest.mark.parametrize("make", [lambda: [1], lambda: tuple(range(5)), lambda: (tuple(range(2)),)])
def test_anything_else_matches_only_itself(make):
    first = make()
    assert answer(first) is answer(first)
    assert answer(first) is not answer(make())


def test_no_two_ways_of_asking_are_mixed_up():
    thing = []
    answers = [answer(thing), answer(id(thing)), answer(1, "a"), answer(a=1), answer(b=1), answer((1, "a")), answer()]
    assert len(set(answers)) == len(answers)


def test_only_the_latest_answers_are_kept():
    first, second = answer(0), answer(1)
    for number in (0, *range(2, 9)):
        answer(number)
    assert answer(0) is first and answer(1) is not second
    forget_all()
    assert answer(0) is not first
