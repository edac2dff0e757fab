"""Messages that float over a corner of the map and never block play."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from vtt.ui.jobs import Job, Jobs
from vtt.ui.widgets import button, column, frame, icon_button, label, row

Choice = tuple[str, Callable[[], object]]

_MOST = 3
_WIDEST = 540
_GAP = 6
_LONGEST_TEXT = 900
_JOB_DELAY_MS = 150  # a job that is over sooner shows nothing


class Toasts(QObject):
    def __init__(self, jobs: Jobs, window: QWidget) -> None:
        super().__init__(window)
        self._jobs = jobs
        self._window = window
        self._over = window
        self._cards: dict[object, QFrame] = {}
        self._bars: dict[Job, QProgressBar] = {}
        jobs.started.connect(self._job_started)
        jobs.progressed.connect(self._job_progressed)
        jobs.ended.connect(self.dismiss)

    @property
    def texts(self) -> list[str]:
        return [card.accessibleName() for card in self._cards.values()]

    def has(self, key: str) -> bool:
        return key in self._cards

    def float_over(self, widget: QWidget) -> None:
        self._over = widget
        widget.installEventFilter(self)
        self._arrange()

    def show(
        self, text: str, *choices: Choice, error: bool = False, stay: bool = False, key: str | None = None
    ) -> None:
        """Unless it is an error or told to stay, it goes once read. It replaces an earlier one with the same key."""
        name = key or text
        text = text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"
        buttons = [self._choice(name, choice) for choice in choices]
        if choices or error or stay:
            buttons.append(icon_button("mdi6.close", "Dismiss", lambda: self.dismiss(name)))
        card = self._add(name, text, buttons, "error" if error else "float")
        # A bare message must not swallow a click that is meant for the token under it.
        card.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not buttons)
        card.setProperty("stays", stay)
        if not (stay or error):
            self._after(card, 3000 + 55 * len(text) + (4000 if choices else 0), lambda: self.dismiss(name))
        passing = [each for each, other in self._cards.items() if other.property("stays") is False]
        for oldest in passing[:-_MOST]:
            self.dismiss(oldest)
        self._arrange(card)

    def dismiss(self, key: object) -> None:
        if isinstance(key, Job):
            self._bars.pop(key, None)
        if card := self._cards.pop(key, None):
            card.hide()
            card.deleteLater()
            self._arrange()

    def dismiss_all(self) -> None:
        for key in [key for key in self._cards if not isinstance(key, Job)]:
            self.dismiss(key)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Move):
            self._arrange()
        return False

    def _choice(self, key: object, choice: Choice) -> QWidget:
        def chosen() -> None:
            self.dismiss(key)
            choice[1]()

        return button(choice[0], chosen)

    def _add(self, key: object, text: str, controls: Sequence[QWidget], look: str) -> QFrame:
        self.dismiss(key)
        words = label(text, wrap=True)
        widest_line = max(words.fontMetrics().horizontalAdvance(line) for line in text.split("\n"))
        room = _WIDEST - sum(control.sizeHint().width() for control in controls)
        words.setFixedWidth(min(widest_line + 8, max(room, 260)))
        layout = row(column(words), *controls, spacing=8)
        layout.setContentsMargins(12, 7, 7 if controls else 6, 7)
        card = frame(layout, look)
        card.setAccessibleName(text)
        card.setParent(self._window)
        self._cards[key] = card
        return card

    def _after(self, card: QFrame, milliseconds: int, then: Callable[[], None]) -> None:
        timer = QTimer(card, singleShot=True, interval=milliseconds)
        timer.timeout.connect(lambda: then() if card in self._cards.values() else None)
        timer.start()

    def _job_started(self, job: Job) -> None:
        if not job.title:
            return
        bar = self._bars[job] = QProgressBar(minimum=0, maximum=0, textVisible=False)
        bar.setFixedWidth(140)
        bar.setAccessibleName(job.title)
        cancel = [button("Cancel", job.stop or (lambda: self._jobs.cancel(job)))] if job.cancellable or job.stop else []
        card = self._add(job, job.title, [bar, *cancel], "float")
        self._after(card, _JOB_DELAY_MS, lambda: self._arrange(card))

    def _job_progressed(self, job: Job, fraction: float, text: str) -> None:
        if bar := self._bars.get(job):
            bar.setRange(0, 100)
            bar.setValue(round(100 * fraction))
            bar.setAccessibleDescription(text)

    def _arrange(self, coming: QFrame | None = None) -> None:
        """A new card is shown only once it is in place, or all that it first covered would be painted again."""
        foot = self._over.mapTo(self._window, self._over.rect().bottomLeft())
        bottom = foot.y() - 2 * _GAP
        for card in reversed(self._cards.values()):
            if card is coming or not card.isHidden():
                card.adjustSize()
                bottom -= card.height()
                card.move(foot.x() + max(0, self._over.width() - card.width() - 2 * _GAP), bottom)
                card.raise_()
                card.show()
                bottom -= _GAP
