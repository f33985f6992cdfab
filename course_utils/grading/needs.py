"""Which statements of a notebook can affect what a name holds.

The answer errs towards "can": a statement that merely mentions a mutable value may change it.
"""

from collections import defaultdict
from collections.abc import Sequence

from course_utils.statements import ANY_NAME, Statement

_LOOKS_UP_NAMES = {"eval", "exec", "globals"}


class Needs:
    def __init__(self, statements: Sequence[Statement]) -> None:
        self.statements = statements
        self.binders: defaultdict[str, list[int]] = defaultdict(list)
        self.changers: defaultdict[str, list[int]] = defaultdict(list)
        self.readers: defaultdict[str, list[int]] = defaultdict(list)
        for place, statement in enumerate(statements):
            for name in statement.binds:
                self.binders[name].append(place)
            for name in statement.binds | statement.alters:
                self.changers[name].append(place)
            for name in statement.reads:
                self.readers[name].append(place)

    def of(self, name: str, last: int) -> tuple[set[int], set[str]]:
        """The statements up to `last` that `name` depends on, and the names they involve."""
        places: set[int] = set()
        names: set[str] = set()
        queue = [(name, False), (ANY_NAME, False)]
        seen: set[tuple[str, bool]] = set()
        while queue:
            if (item := queue.pop()) in seen:
                continue
            seen.add(item)
            current, holds_state = item
            names.add(current)
            changers = [place for place in self.changers[current] if place <= last]
            holds_state |= any(self.statements[place].kind == "other" for place in changers)
            readers = [place for place in self.readers[current] if holds_state and place <= last]
            for place in changers + readers:
                statement = self.statements[place]
                if statement.reads & _LOOKS_UP_NAMES:
                    return set(range(last + 1)), set(self.binders)
                places.add(place)
                queue += [(read, False) for read in statement.reads]
            # Whatever was made from a mutable value may alias it, or be a function that alters it.
            queue += [(made, True) for place in readers for made in self.statements[place].binds]
        return places, names
