"""Keeps drawn images within a number of bytes. A count would not do: a sprite's size goes with the zoom squared."""

from collections import deque
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import ParamSpec
from weakref import WeakValueDictionary

from PySide6.QtGui import QImage

P = ParamSpec("P")

_ENGINE_BYTES = 16_000  # an image that was painted on keeps its paint engine and that engine's buffers
_forgetters: list[Callable[[], None]] = []


def image_cache(megabytes: int) -> Callable[[Callable[P, QImage]], Callable[P, QImage]]:
    """Keep the latest images, up to this size. One that a frame still holds is found too, however many are on show."""

    def decorate(draw: Callable[P, QImage]) -> Callable[P, QImage]:
        alive: WeakValueDictionary[Hashable, QImage] = WeakValueDictionary()
        kept: deque[QImage] = deque()
        room = megabytes * 1_000_000
        lock = Lock()  # exports draw on another thread

        @wraps(draw)
        def cached(*args: P.args, **kwargs: P.kwargs) -> QImage:
            nonlocal room
            key = (args, *kwargs.items()) if kwargs else args
            image = alive.get(key)
            if image is None:
                image = alive[key] = draw(*args, **kwargs)
                with lock:
                    kept.append(image)
                    room -= _cost(image)
                    while room < 0:
                        room += _cost(kept.popleft())
            return image

        def forget() -> None:
            nonlocal room
            with lock:
                room += sum(map(_cost, kept))
                kept.clear()

        _forgetters.append(forget)
        return cached

    return decorate


def forget_images() -> None:
    """Free all that no frame holds."""
    for forget in _forgetters:
        forget()


def _cost(image: QImage) -> int:
    return image.sizeInBytes() + _ENGINE_BYTES
