"""Carry a learner's cells into another edition of a chapter.

A course cell's id is `place-checksum`. The place is the same in every edition that keeps the
cell, and the checksum is of its text as handed out, so an edit shows without the old edition.
"""

import hashlib
import re
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from course_tools.statements import split_cell

Cell = dict[str, Any]
_LEFT_OVER = "## Kept from your earlier copy\n\nThese cells of yours have no place in this edition."


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]


def cell_id(place: str, source: str) -> str:
    return f"{place}-{digest(source)}"


def _place(cell: Cell) -> str:
    match = re.fullmatch(r"(\w{8})-\w{8}", str(cell.get("id")))
    return match[1] if match else ""


def own_cells(cells: list[Cell], edition: list[Cell]) -> list[Cell]:
    """The cells that the learner wrote or changed."""
    given = {cell["source"].strip() for cell in edition} | {""}
    return [
        cell
        for cell in cells
        if cell["source"].strip() not in given
        and cell.get("id") != cell_id(_place(cell), cell["source"])
    ]


def _names(cell: Cell, kind: str) -> set[str]:
    statements = split_cell(cell["source"]) if cell.get("cell_type") == "code" else ()
    return {name for statement in statements for name in getattr(statement, kind)}


@dataclass
class Carried:
    cells: list[Cell] = field(default_factory=list)
    answers: int = 0
    others: int = 0
    left_over: int = 0


def carry(old: list[Cell], new: list[Cell], starters: dict[str, str]) -> Carried:
    def answered(cell: Cell) -> set[str]:
        return _names(cell, "binds") & starters.keys()

    own = {id(cell) for cell in own_cells(old, new)}
    slots = _slots(old, new, starters, own)
    # For each old cell of the course's, whether the new edition still has it.
    survived = [(n, n in slots) for n, cell in enumerate(old) if n in slots or id(cell) not in own]
    survived = [(number, kept) for number, kept in survived if old[number]["source"].strip()]
    needed = {name for cell in old if id(cell) in own for name in _names(cell, "reads")}

    result, cells, left_over = Carried(), list(new), []
    after: defaultdict[int, list[Cell]] = defaultdict(list)
    cursor = -1
    for number, cell in enumerate(old):
        cursor = slots.get(number, cursor)
        if id(cell) not in own:
            continue
        neighbours = [kept for n, kept in survived if n < number][-1:]
        neighbours += [kept for n, kept in survived if n > number][:1]
        # A second answer goes below the first, where it is still tried, or else to the end.
        rivals = [
            slots[n] for n in slots if id(old[n]) in own and answered(old[n]) & answered(cell)
        ]
        if number in slots:
            cells[cursor] = _tidy(cell, new[cursor]["id"])
        elif cursor >= max(rivals, default=-1) and (
            any(neighbours) or _names(cell, "binds") & needed
        ):
            after[cursor].append(_tidy(cell, f"own-{number}"))
        else:
            left_over.append(_tidy(cell, f"own-{number}"))
            continue
        result.answers += bool(answered(cell))
        result.others += not answered(cell)

    result.cells = after[-1] + [c for slot, cell in enumerate(cells) for c in (cell, *after[slot])]
    if left_over:
        heading = {"cell_type": "markdown", "source": _LEFT_OVER}
        result.cells += [_tidy(heading, cell_id("leftover", _LEFT_OVER)), *left_over]
    result.left_over = len(left_over)
    return result


def _slots(
    old: list[Cell], new: list[Cell], starters: dict[str, str], own: set[int]
) -> dict[int, int]:
    """Which new cell each old one stands for: an answer by its name, the rest by place or text."""
    by_text = {cell["source"].strip(): slot for slot, cell in enumerate(new)}
    by_place = {_place(cell): slot for slot, cell in enumerate(new)}
    slots: dict[int, int] = {}
    for name, starter in starters.items():
        answers = [
            number
            for number, cell in enumerate(old)
            if id(cell) in own and number not in slots and name in _names(cell, "binds")
        ]
        if answers:  # the first, so that later versions stay later
            slots[answers[0]] = by_text[starter.strip()]
    taken = set(slots.values())
    for number, cell in enumerate(old):
        slot = by_place.get(_place(cell), by_text.get(cell["source"].strip()))
        if slot is None or number in slots:
            continue
        if id(cell) not in own:
            slots[number] = slot
        # An edited cell replaces the new one only if that says nothing new, such as a translation.
        elif cell["id"] == new[slot]["id"] and slot not in taken:
            slots[number] = slot
            taken.add(slot)
    return slots


def _tidy(cell: Cell, identity: str) -> Cell:
    """The cell as format 4.5 wants it, however it was saved."""
    defaults: Cell = {"cell_type": "markdown", "metadata": {}}
    if cell.get("cell_type") == "code":
        defaults |= {"outputs": [], "execution_count": None}
    return defaults | cell | {"id": identity}
