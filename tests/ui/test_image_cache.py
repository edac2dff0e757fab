from PySide6.QtGui import QImage

from vtt.ui.image_cache import forget_images, image_cache


def artist(megabytes):
    drawn = []

    @image_cache(megabytes)
    def draw(name, side=500):  # a megabyte
        drawn.append(name)
        return QImage(side, side, QImage.Format.Format_RGB32)

    return draw, drawn


def test_the_latest_images_that_fit_are_kept():
    draw, drawn = artist(4)
    for name in "abcdeedcb":
        draw(name)
    assert drawn == list("abcdeb")


def test_small_images_are_kept_in_greater_numbers_but_not_without_end():
    draw, drawn = artist(4)
    for name in [*range(100), *range(100), *range(100, 1000), 0]:
        draw(name, side=1)
    assert drawn == [*range(1000), 0]


def test_a_frame_that_is_bigger_than_the_cache_is_not_drawn_again():
    draw, drawn = artist(2)
    frame = [draw(name, 1000) for name in "abc"]
    assert all(draw(name, 1000) is image for name, image in zip("abc", frame, strict=True))
    assert drawn == list("abc")


def test_forgetting_frees_the_images_and_their_room():
    draw, drawn = artist(4)
    for _ in range(2):
        for name in "abcabc":
            draw(name)
        forget_images()
    assert drawn == list("abcabc")
