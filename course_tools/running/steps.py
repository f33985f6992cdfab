"""The steps of a quick run and of a faithful one, and what went wrong in them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, NamedTuple

import cloudpickle

import course_checks
from course_tools.running.kernel import Kernel
from course_tools.running.plan import Look, Plan
from course_tools.running.supervisor import Step
from course_utils.catalog import Chapter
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
def packed_observers(chapter: Chapter, name: str, seed: int) -> list[bytes]:
    return list(
        map(cloudpickle.dumps, observers(chapter.tasks[name], seed, chapter.starters[name]))
    )


@dataclass
class Run:
    seconds: float  # for each statement or cell
    steps: list[Step] = field(default_factory=list)
    looks: dict[Look, list[Step]] = field(default_factory=dict)
    # By a statement's place in the plan or, in a faithful run, by cell.
    code: dict[int, tuple[int, str, Step]] = field(default_factory=dict)

    def add_code(self, at: int, cell: int, code: str, file: str, in_shell: bool) -> None:
        method = Kernel.run_cell if in_shell else Kernel.run_statement
        self.steps.append(Step(self.seconds, partial(method, code=code, file=file)))
        self.code[at] = cell, code, self.steps[-1]

    def add_look(self, look: Look, chapter: Chapter, seed: int) -> None:
        seconds = chapter.tasks[look.name].seconds
        steps = self.looks[look] = [
            Step(seconds, partial(Kernel.observe, name=look.name, observer=packed), builds=False)
            for packed in packed_observers(chapter, look.name, seed)
        ]
        for step in steps[2:]:  # without its ordinary cases an answer earns nothing
            step.relies_on = steps[1]
        self.steps += steps

    def failures(self) -> dict[int, Failure]:
        found = {at: failure_in(step.result, *code) for at, (*code, step) in self.code.items()}
        return {at: failure for at, failure in found.items() if failure}


def quick_run(plan: Plan, seeds: Mapping[str, int], seconds: float) -> Run:
    """Only the statements that an answer needs, one at a time."""
    run, needed = Run(seconds), {place for look in plan.looks for place in look.needs}
    for place in sorted(needed | {look.place for look in plan.looks}):
        cell, statement = plan.code[place]
        if place in needed:
            run.add_code(place, cell, statement.code, f"cell-{cell}-{place}", statement.for_ipython)
        for number, look in enumerate(plan.looks):
            if look.place == place:
                if look.first:
                    put_back = partial(
                        Kernel.run_statement, code=look.first, file=f"cell--{number}"
                    )
                    run.steps.append(Step(seconds, put_back))
                run.add_look(look, plan.chapter, seeds[look.name])
    return run


def faithful_run(
    plan: Plan, cells: Mapping[int, str], seeds: Mapping[str, int], seconds: float
) -> Run:
    """Each of the cells in IPython's shell, with a look at the answers that have seeds."""
    run = Run(seconds)
    due = {(plan.code[look.place].cell, look.name): look for look in plan.looks}
    for cell, source in cells.items():
        run.add_code(cell, cell, source, f"cell-{cell}", in_shell=True)
        for name, seed in seeds.items():
            if look := due.get((cell, name)):
                run.add_look(look, plan.chapter, seed)
    return run
