"""What counts as the same question."""

import weakref

import pytest

from vtt.memo import Steady, forget_all, memo, memo_by


@memo(8)
def of_values(number: int, text: str | None, point: tuple[float, float], ids: frozenset[int]):
    return object()


@memo(8)
def of_one(thing: list[int]):
    return object()


@memo(8)
def of_two(first: list[int], second: tuple[str, ...]):
    return object()


def test_numbers_strings_and_points_match_by_value():
    def ask(number="1000"):
        return of_values(int(number), "a b".upper(), (float("1.5"), 2), frozenset([1]))

    assert ask() is ask() is not ask("1001")


def test_anything_else_matches_only_itself():
    thing, words = [1], tuple("ab")
    assert of_one(thing) is of_one(thing) is not of_one([1])
    assert of_two(thing, words) is of_two(thing, words) is not of_two(thing, tuple("ab"))


def test_an_argument_that_was_dropped_is_not_taken_for_a_later_one():
    assert len({of_one([number]) for number in range(20)}) == 20


def test_only_the_latest_answers_are_kept():
    things = [[number] for number in range(9)]
    first, second = of_one(things[0]), of_one(things[1])
    for thing in (things[0], *things[2:]):
        of_one(thing)
    assert of_one(things[0]) is first and of_one(things[1]) is not second
    forget_all()
    assert of_one(things[0]) is not first


def test_a_failure_is_not_remembered():
    divisors = [0, 2]

    @memo(2)
    def divided(number: int):
        return number / divisors.pop(0)

    with pytest.raises(ZeroDivisionError):
        divided(6)
    assert divided(6) == 3


def test_a_key_says_what_is_alike_and_keeps_no_argument_alive():
    count, first = memo_by(len, 4)(lambda items: object()), {1, 2}
    answer, gone = count(first), weakref.ref(first)
    del first
    assert gone() is None and count({3, 4}) is answer is not count({5})


def test_a_steady_value_is_the_earlier_of_two_equal_ones():
    steady, first = Steady(2), [1]
    assert [steady.keep(each) is first for each in (first, [2], [1], [3], [1])] == [True, False, True, False, False]
