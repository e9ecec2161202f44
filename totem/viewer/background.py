"""Work that runs beside the frames."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

Result = TypeVar("Result")


def in_background(work: Callable[..., Result], *arguments: object) -> Future[Result]:
    """On a thread that, unlike an executor's, does not keep a closed window's process alive."""
    outcome = Future[Result]()

    def run() -> None:
        try:
            outcome.set_result(work(*arguments))
        except Exception as error:
            outcome.set_exception(error)

    Thread(target=run, daemon=True).start()
    return outcome
