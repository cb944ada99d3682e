"""The package's exceptions, and how the library's statuses become them."""
from __future__ import annotations

import math
from typing import Any

import numpy as np


class Error(Exception):
    """The base of hitmask's own exceptions."""


class InvalidRowError(Error, ValueError):
    """A row has a NaN, an infinity, a number beyond 2**24 pixels, a negative size or no direction.

    Every other row has been answered. `answers` is the answer, or a plain tuple of its parts, with
    False, 0 or NaN for each invalid row. `row` is the first one's index in the broadcast shape, as
    a tuple, and `column` is the argument's name. Those two are None if no one number is to blame.
    """

    row: tuple[int, ...] | None = None
    column: str | None = None
    answers: Any = None


class LimitError(Error, ValueError):
    """A size or a setting is beyond a limit of the library."""


class UnsupportedError(Error, ValueError):
    """This CPU lacks the backend, the query lacks the method, or it does not work in metres."""


class BlockedError(Error, ValueError):
    """A cell is blocked, outside the grid or held by another agent."""


class MapError(Error, ValueError):
    """A file is not a map that can be read with these options."""


class MapWarning(UserWarning):
    """A map was read, but perhaps not as it was meant."""


# These are hm_status's numbers.
OK, INVALID_ROWS, BAD_ARGUMENT, OVER_LIMIT, NO_MEMORY, UNSUPPORTED, BLOCKED = 0, 1, 2, 3, 4, 5, 8

_KINDS: dict[int, type[Exception]] = {
    BAD_ARGUMENT: ValueError, OVER_LIMIT: LimitError, NO_MEMORY: MemoryError,
    UNSUPPORTED: UnsupportedError, BLOCKED: BlockedError,
}


def status_error(status: int, subject: str, cause: str) -> Exception:
    return _KINDS.get(status, Error)(f"{subject}: {cause}")


def row_error(answers: Any, number: int = 0, shape: tuple[int, ...] = (), column: str | None = None,
              value: float = 0, reason: str = "") -> InvalidRowError:
    """`number` is the row's in C order, and `shape` is that of the rows."""
    if column is None:
        error = InvalidRowError("a row is invalid: a line or a motion is longer than 16777216 "
                                "steps, or another thread changed the arguments")
    else:
        row = tuple(int(k) for k in np.unravel_index(number, shape)) if shape else ()
        where = f"row {row[0] if len(row) == 1 else row}: " if row else ""
        reason = reason if math.isfinite(value) else "must be finite"
        error = InvalidRowError(f"{where}{column} = {value:.9g} {reason}")
        error.row, error.column = row, column
    error.answers = answers
    return error
