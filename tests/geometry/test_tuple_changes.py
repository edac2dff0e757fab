from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from vtt.geometry.tuple_changes import differing, places_in, unshared

THINGS = [object() for _ in range(6)]
rows = st.lists(st.sampled_from(THINGS), max_size=9).map(tuple)


@given(rows, rows, st.sampled_from([0, 600]))
def test_what_went_and_came_is_counted_with_its_repeats(old, new, kept):
    alike = tuple(object() for _ in range(kept))
    old, new = (*old, *alike), (*alike, *new)
    went, came = unshared(old, new)
    assert (Counter(went), Counter(came)) == (Counter(old) - Counter(new), Counter(new) - Counter(old))
    assert differing(old, new) == set(old) ^ set(new)
    assert places_in(old, new).tolist() == [old.index(item) if item in old else -1 for item in new]


def test_an_equal_copy_is_another_object_but_no_difference():
    one, copy = frozenset([1]), frozenset([1])
    assert unshared((one,), (copy,)) == ((one,), (copy,))
    assert not differing((one,), (copy,))
