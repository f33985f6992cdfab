"""Tell the course's cells from a learner's.

A course cell's id is `place-checksum`. The place is the same in every edition that keeps the
cell, and the checksum is of its text as handed out, so an edit shows without the old edition.
"""

import hashlib
import re
from collections.abc import Collection
from typing import Any

from course_tools.statements import Statement, split_cell

Cell = dict[str, Any]
COURSE_ID = re.compile(r"\w{8}-\w{8}")
_UNRUN: Cell = {"outputs": [], "execution_count": None}


def digest(text: str) -> str:
    text = re.sub(r'#cell-id=\S+ "(.*?)"', r"#\1", text)  # undo a link that `work/` has rewritten
    return hashlib.sha256(text.strip().encode(errors="replace")).hexdigest()[:8]


def cell_id(place: str, source: str) -> str:
    return f"{place}-{digest(source)}"


def is_own(cell: Cell) -> bool:
    return cell["id"] != cell_id(cell["id"][:8], cell["source"])


def texts(cells: list[Cell]) -> list[str]:
    return [cell["source"] for cell in cells]


def code(*cells: Cell) -> list[Statement]:
    return [s for cell in cells if cell["cell_type"] == "code" for s in split_cell(cell["source"])]


def names(kind: str, *cells: Cell) -> set[str]:
    return {name for statement in code(*cells) for name in getattr(statement, kind)}


def identified(cells: list[Cell], known: Collection[str] = ()) -> list[Cell]:
    """Valid cells, with lost ids restored. A second cell like one of the course's is a copy."""
    claims, ids = [], dict[int, str]()
    for number, cell in enumerate(cells):
        held, checksum = str(cell.get("id")), digest(cell["source"])
        claims += [(2, number, identity) for identity in known if identity[9:] == checksum]
        if re.fullmatch(r"[\w-]{8,64}", held, re.ASCII):
            claims.append((int(is_own(cell)) if COURSE_ID.fullmatch(held) else 3, number, held))
    for _, number, identity in sorted(claims):
        if all(other[:8] != identity[:8] for other in ids.values()):
            ids.setdefault(number, identity)
    cells = [{"cell_type": "raw", "metadata": {}} | cell for cell in cells]
    cells = [_UNRUN | cell if cell["cell_type"] == "code" else cell for cell in cells]
    return [cell | {"id": ids.get(number, f"own-{number}")} for number, cell in enumerate(cells)]
