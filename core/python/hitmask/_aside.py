"""Lets Ctrl-C end the wait for a long call that cannot itself be stopped."""
import sys
import threading
from collections.abc import Callable
from typing import Any


def run_aside(function: Callable[..., Any], *arguments: Any) -> Any:
    """Calls the function in another thread, which carries on if a signal's handler raises.

    The function must release the GIL, and write to no array that the user has.
    """
    results: list[Any] = []
    errors: list[BaseException] = []

    def work() -> None:
        try:
            results.append(function(*arguments))
        except BaseException as error:
            errors.append(error)

    # Only the main thread handles signals.
    if threading.get_ident() != threading.main_thread().ident or sys.is_finalizing():
        return function(*arguments)
    thread = threading.Thread(target=work, name="hitmask", daemon=True)
    try:
        thread.start()
    except RuntimeError:  # the process may have no more threads, or is exiting
        return function(*arguments)
    while thread.is_alive():
        thread.join(0.1)  # A signal that goes to another thread does not wake this one.
    if errors:
        raise errors.pop()
    return results.pop()
