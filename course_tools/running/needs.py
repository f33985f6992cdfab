"""Which statements of a notebook can affect what a name holds.

The answer errs towards "can": a statement that merely mentions a mutable value may change it.
"""

from collections import defaultdict
from collections.abc import Sequence

from course_tools.statements import ANY_NAME, Statement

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
        places, others = self._functions(name, last)
        names = {name} | {read for place in places for read in self.statements[place].reads}
        queue = [(other, False) for other in others | {ANY_NAME}]
        seen: set[tuple[str, bool]] = set()
        while queue:
            if (item := queue.pop()) in seen:
                continue
            seen.add(item)
            current, holds_state = item
            changers = [place for place in self.changers[current] if place <= last]
            holds_state |= any(self.statements[place].kind == "other" for place in changers)
            readers = [place for place in self.readers[current] if holds_state and place <= last]
            places.update(changers + readers)
            queue += [
                (read, False) for p in changers + readers for read in self.statements[p].reads
            ]
            # Whatever was made from a mutable value may alias it, or be a function that alters it.
            queue += [(made, True) for place in readers for made in self.statements[place].binds]
        names |= {current for current, _ in seen}
        if names & _LOOKS_UP_NAMES:
            return set(range(last + 1)), set(self.binders)
        return places, names

    def _functions(self, name: str, last: int) -> tuple[set[int], set[str]]:
        """The plain `def`s that the answer calls, and the other names that those read.

        A `def` wipes out what its name held, so a helper can reuse a lesson's name at no cost.
        """
        places: set[int] = set()
        others: set[str] = set()
        queue = [(name, last)]
        while queue:
            current, wanted_at = queue.pop()
            place = max((p for p in self.changers[current] if p <= last), default=-1)
            statement = self.statements[place]
            is_plain_def = statement.kind == "def" and statement.binds == {current}
            if not (0 <= place <= wanted_at and is_plain_def):
                others.add(current)
            elif place not in places:
                places.add(place)
                queue += [(read, place) for read in statement.reads]
        return places, others
