"""Bring a learner's cells up to another edition of their chapter. None of theirs ever moves."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Any

from course_tools.learning.cells import COURSE_ID, Cell, digest, identified, is_own, names


def carry(old: list[Cell], new: list[Cell], had: list[str], exercises: set[str]) -> list[Cell]:
    """`had` holds the ids that the notebook was handed out with, where those are known."""
    places = [cell["id"][:8] for cell in new]
    unmoved = _in_step(places, [identity[:8] for identity in had] or places)
    slots = {  # the new cell that an old one stands for, unless the course has moved that one
        number: slot
        for number, cell in enumerate(old)
        for slot, fresh in enumerate(new)
        if (cell["id"] == fresh["id"] if is_own(cell) else cell["id"][:8] == places[slot])
        and (slot in unmoved or is_own(cell) or fresh["id"] not in had)
    }
    absent = {slot: cell for slot, cell in enumerate(new) if slot not in slots.values()}
    anchors = _anchors(old, absent, slots)
    own = [cell for cell in old if is_own(cell)]
    answered = names("binds", *own) & exercises
    absent = {slot: cell for slot, cell in absent.items() if not names("binds", cell) & answered}
    written = {line for cell in own for line in cell["source"].splitlines()} | {""}
    spare = [  # what the learner has deleted, or merged into a cell of their own
        cell
        for slot, cell in absent.items()
        if (slot in unmoved and cell["id"] in had) or written >= set(cell["source"].splitlines())
    ]
    cells = []
    for number, cell in enumerate(old):
        due = [absent.pop(slot) for slot in list(absent) if slot <= anchors.get(number, -1)]
        if is_own(cell):
            cells += [*due, cell]
        elif number in slots:
            cells += [*due, _refreshed(cell, new[slots[number]])]
        else:
            cells += [cell, *due]
            spare.append(cell)
    return identified(_without_unused([*cells, *absent.values()], spare))


def _in_step(first: Sequence[Any], second: Sequence[Any]) -> dict[int, int]:
    blocks = SequenceMatcher(None, first, second, autojunk=False).get_matching_blocks()
    return {a + step: b + step for a, b, size in blocks for step in range(size)}


def _anchors(old: list[Cell], absent: dict[int, Cell], slots: dict[int, int]) -> dict[int, int]:
    """The old cells that keep the new order, with their slots. A revised one goes by its words."""

    def likeness(pair: tuple[int, int]) -> float:
        a, b = (set(re.findall(r"\w+", c["source"])) for c in (old[pair[0]], absent[pair[1]]))
        return len(a & b) / (len(a | b) + 1)

    anchors = _in_step([slots.get(n) for n in range(len(old))], range(len(slots) + len(absent)))
    gone = [n for n, cell in enumerate(old) if n not in slots and COURSE_ID.fullmatch(cell["id"])]
    pairs = [(n, s) for n in gone for s in absent if old[n]["cell_type"] == absent[s]["cell_type"]]
    for number, slot in sorted(pairs, key=likeness, reverse=True):
        if all((number - n) * (slot - s) > 0 for n, s in anchors.items()):
            anchors[number] = slot
    return anchors


def _refreshed(cell: Cell, fresh: Cell) -> Cell:
    if cell["cell_type"] != fresh["cell_type"]:  # the learner has switched it off
        return cell
    # The course hands out a check unrun, so its saved feedback stays.
    return fresh if fresh.get("execution_count") else cell | {k: fresh[k] for k in ("id", "source")}


def _without_unused(cells: list[Cell], spare: list[Cell]) -> list[Cell]:
    """A spare cell stays only for a name that would be undefined without it."""
    firm = {n: cell for n, cell in enumerate(cells) if not any(cell is other for other in spare)}
    lacking, kept = names("reads", *firm.values()) - names("binds", *firm.values()), []
    for number, cell in reversed(list(enumerate(cells))):
        if firm.pop(number, None) or lacking & names("binds", cell):
            kept.append(cell)
            lacking -= names("binds", cell)
            lacking |= names("reads", cell) - names("binds", cell, *firm.values())
    return kept[::-1]


def adopt(cells: list[Cell], others: list[Cell], had: set[str], exercises: set[str]) -> list[Cell]:
    """Add another copy's work, but for the checksums in `had`. A rival answer goes above."""
    cells, at = list(cells), 0
    for other in others:
        asked, identity = names("binds", other) & exercises, COURSE_ID.fullmatch(other["id"])
        twins = [n for n, c in enumerate(cells) if asked & names("binds", c)]
        twins += [n for n, c in enumerate(cells) if identity and c["id"][:8] == other["id"][:8]]
        at = twins[0] if twins else at
        replaces = bool(twins) and not is_own(cells[at])
        if is_new := is_own(other) and digest(other["source"]) not in had:
            cells[at : at + replaces] = [other | {"id": cells[at]["id"] if replaces else ""}]
        at += is_new or replaces
    return identified(cells)
