"""What a worker does with a page. The picture stages load only then, so the main process stays light."""

from __future__ import annotations

from roomscan.batch import NOTHING_THERE
from roomscan.book.reading.tasks import PageTask
from roomscan.errors import RoomscanError
from roomscan.pipeline import Task, run_task


def read_page(task: PageTask) -> RoomscanError | None:
    """Write the page's picture and crops, then its record; or return why it cannot be read."""
    from roomscan.book.reading.pages import PageReader

    reader = PageReader(task)
    report = run_task(Task(task.page, task.request, name=task.name), reader.save, reader.interpret)
    return next((error for error in report.errors if error.code not in NOTHING_THERE), None)
