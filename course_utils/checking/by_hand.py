"""Notice a call to a ruled-out library function, whatever name it is called by."""

import inspect
import os
import pkgutil
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import FrameType
from typing import Any

Ban = tuple[str, str]  # a source file or folder, and a name in it ("" for every public one)


def locate(dotted: str) -> Ban:
    """Where a function, a class or a whole package keeps its code."""
    target = inspect.unwrap(pkgutil.resolve_name(dotted))
    if inspect.ismodule(target):
        return os.path.dirname(inspect.getfile(target)) + os.sep, ""
    return inspect.getfile(target), target.__qualname__


@contextmanager
def watching(bans: Sequence[Ban]) -> Iterator[list[str]]:
    """Yield a list that gains the name of each banned function that is entered."""
    called: list[str] = []
    if not bans:
        yield called
        return
    places = tuple(place for place, _ in bans)

    def on_call(frame: FrameType, event: str, argument: Any) -> None:
        code = frame.f_code
        if code.co_filename.startswith(places):
            owner = code.co_qualname.partition(".")[0]
            for place, name in bans:
                banned = owner == name if name else owner[0].isalpha()
                if banned and code.co_filename.startswith(place):
                    called.append(owner)

    before, before_in_threads = sys.gettrace(), threading.gettrace()
    sys.settrace(on_call)
    threading.settrace(on_call)
    try:
        yield called
    finally:
        sys.settrace(before)
        threading.settrace(before_in_threads)
