"""Which statements of a notebook can affect what a name holds.

The answer errs towards "can": a statement that merely mentions a mutable value may change it.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from course_tools.statements import ANY_NAME, Statement

_LOOKS_UP_NAMES = {"eval", "exec", "globals", "locals", "vars", "In", "Out"}
_SETTINGS = re.compile(r"set_config|set_option|reset_option|\.options\b|sklearn\.experimental")
# Whatever else works through files, modules or shared state, where no name shows it.
_REACHES_OUT = re.compile(
    r"""\b(?:os|sys|import_module|__import__|setattr|Path)\b | ^\S*seed\( | register | __enter__
    | \b(?:open|read_\w+|load|loadtxt|genfromtxt|fromfile|save|savez\w*|savetxt|dump|tofile)\(
    | \.to_(?:csv|json|pickle|parquet|excel)\( | \.[a-z]\w{1,6}['"]""",
    re.VERBOSE,
)
_ALIAS = re.compile(r"\w+ = (?:\w+$|lambda\b)")
_IMPORTS = re.compile(r"^ *(?:import|from) (\w+)", re.MULTILINE)
# Libraries that keep no state between calls, but for the settings above.
_FAMILIAR = """IPython __future__ bisect collections copy course_utils dataclasses datetime
    fractions functools heapq imblearn importlib ipywidgets itertools math matplotlib numbers numpy
    operator pandas plotly pprint re scipy seaborn sklearn statistics time tqdm typing warnings
    """.split()


def reaches_out(code: str) -> bool:
    imports = _IMPORTS.findall(code)
    return bool(_REACHES_OUT.search(code)) or any(name not in _FAMILIAR for name in imports)


class Needs:
    def __init__(self, statements: Sequence[Statement], own: Collection[int]) -> None:
        self.statements = statements
        self.binders: defaultdict[str, list[int]] = defaultdict(list)
        self.changers: defaultdict[str, list[int]] = defaultdict(list)
        self.readers: defaultdict[str, list[int]] = defaultdict(list)
        for place, statement in enumerate(statements):
            for name in statement.binds:
                self.binders[name].append(place)
            for name in statement.binds | statement.alters:
                self.changers[name].append(place)
            only_draws = place not in own and statement.code.startswith(("draw.", "play("))
            for name in () if only_draws else statement.reads:
                self.readers[name].append(place)
        modules = {name for s in statements if s.kind == "import" for name in s.binds}
        # Any answer below one of these may depend on it.
        self.shared = [
            place
            for place, s in enumerate(statements)
            if _SETTINGS.search(s.code)
            or (place in own and (ANY_NAME in s.binds or s.alters & modules or reaches_out(s.code)))
        ]

    def of(self, name: str, last: int) -> tuple[set[int], set[str]]:
        """The statements up to `last` that `name` depends on, and the names they involve."""
        places, others = self._functions(name, last)
        shared = [place for place in self.shared if place <= last]
        places.update(shared)
        names = {name} | {read for place in places for read in self.statements[place].reads}
        queue = [(other, False) for other in others]
        queue += [(read, False) for place in shared for read in self.statements[place].reads]
        queue += [(made, True) for place in shared for made in self.statements[place].binds]
        seen: set[tuple[str, bool]] = set()
        followed, aliased = set[int](), set[int]()
        while queue:
            if (item := queue.pop()) in seen:
                continue
            seen.add(item)
            current, holds_state = item
            changers = [place for place in self.changers[current] if place <= last]
            holds_state |= any(self.statements[place].kind == "other" for place in changers)
            readers = [place for place in self.readers[current] if holds_state and place <= last]
            places.update(changers + readers)
            for place in {*changers, *readers} - followed:
                queue += [(read, False) for read in self.statements[place].reads]
            # Whatever was made from a mutable value may alias it, or be a function that alters it.
            for place in set(readers) - aliased:
                queue += [(made, True) for made in self.statements[place].binds]
            followed.update(changers + readers)
            aliased.update(readers)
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
            is_alias = bool(_ALIAS.match(statement.code)) and current not in statement.reads
            is_plain_def = (statement.kind == "def" or is_alias) and statement.binds == {current}
            if not (0 <= place <= wanted_at and is_plain_def):
                others.add(current)
            elif place not in places:
                places.add(place)
                queue += [(read, place) for read in statement.reads]
        return places, others
