"""The steps of a quick run and of a faithful one, and what went wrong in them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, NamedTuple

import cloudpickle

import course_checks
from course_tools.running.kernel import Kernel
from course_tools.running.plan import Look, Plan
from course_tools.running.supervisor import Step
from course_utils.catalog import Chapter
from course_utils.checking.key import Key
from course_utils.checking.observe import observers
from course_utils.checking.verdict import stop_reason
from course_utils.language import say

# Probes travel as code, because a worker may not import the modules that declare them.
cloudpickle.register_pickle_by_value(course_checks)


class Failure(NamedTuple):
    cell: int
    line: str  # its text
    error: str  # such as "KeyError: 3", or
    stopped: str  # a cause that `stop_reason` knows
    lacks: str  # the module that could not be found

    @property
    def sentence(self) -> str:
        line, error = self.line.replace("`", "'"), self.error.replace("`", "'")
        what = say("raised `{error}`.", error=error) if error else stop_reason(self.stopped)[1]
        return say("Cell {cell}, at `{line}`, {what}", cell=self.cell, line=line, what=what)


def failure_in(result: Any, cell: int = 0, code: str = "") -> Failure | None:
    """A student's process wrote the result, and can write anything."""
    if not isinstance(result, dict) or not result.keys() & {"error", "stopped"}:
        return None
    line, *rest = (str(result.get(name, ""))[:300] for name in Failure._fields[1:])
    return Failure(cell, (line or code.strip().partition("\n")[0])[:80], *rest)


@cache
def _packed_observers(chapter: Chapter, name: str, seed: int) -> list[bytes]:
    task, starter = chapter.tasks[name], chapter.starters[name]
    return list(map(cloudpickle.dumps, observers(task, seed, starter)))


@dataclass
class Run:
    seconds: float  # for each statement or cell
    steps: list[Step] = field(default_factory=list)
    looks: dict[Look, list[Step]] = field(default_factory=dict)
    # By a statement's place in the plan or, in a faithful run, by cell.
    code: dict[int, tuple[int, str, Step]] = field(default_factory=dict)

    def add_cell(self, cell: int, source: str) -> None:
        self.add_code(cell, cell, source, partial(Kernel.run_cell, file=f"cell-{cell}"))

    def add_code(self, at: int, cell: int, code: str, method: Callable[..., Any]) -> None:
        self.steps.append(Step(self.seconds, partial(method, code=code)))
        self.code[at] = cell, code, self.steps[-1]

    def add_look(self, look: Look, chapter: Chapter, key: Key) -> None:
        seconds = chapter.tasks[look.name].seconds
        steps = self.looks[look] = [
            Step(seconds, partial(Kernel.observe, name=look.name, observer=packed), builds=False)
            for packed in _packed_observers(chapter, look.name, key["seed"])
        ]
        for step in steps[2:]:  # without its ordinary cases an answer earns nothing
            step.relies_on = steps[1]
        self.steps += steps

    def failures(self) -> dict[int, Failure]:
        found = {
            at: failure_in(step.result, cell, code) for at, (cell, code, step) in self.code.items()
        }
        return {at: failure for at, failure in found.items() if failure}


def quick_run(plan: Plan, keys: Mapping[str, Key], seconds: float) -> Run:
    """Only the statements that an answer needs, one at a time."""
    run, needed = Run(seconds), {place for look in plan.looks for place in look.needs}
    for place in sorted(needed | {look.place for look in plan.looks}):
        cell, statement = plan.code[place]
        if place in needed:
            method = Kernel.run_cell if statement.for_ipython else Kernel.run_statement
            run.add_code(place, cell, statement.code, partial(method, file=f"cell-{cell}-{place}"))
        for look in (look for look in plan.looks if look.place == place):
            if look.first:
                put_back = partial(Kernel.run_statement, file=f"cell-again-{len(run.steps)}")
                run.steps.append(Step(seconds, partial(put_back, code=look.first)))
            run.add_look(look, plan.chapter, keys[look.name])
    return run


def faithful_run(
    plan: Plan, cells: Mapping[int, str], looks: list[Look], keys: Mapping[str, Key], seconds: float
) -> Run:
    """Every cell in IPython's shell, as far as the last of the looks."""
    run, due = Run(seconds), {(plan.code[look.place].cell, look.name): look for look in looks}
    for cell in (cell for cell in cells if cell <= max(due)[0]):
        run.add_cell(cell, cells[cell])
        for look in (look for (after, _), look in due.items() if after == cell):
            run.add_look(look, plan.chapter, keys[look.name])
    return run
