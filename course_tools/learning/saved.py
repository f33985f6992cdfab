"""Read and write a learner's notebook, together with any text that Jupytext pairs with it."""

import os
import tempfile
from pathlib import Path
from typing import Any

from course_tools.notebook import Unreadable, parse

Notebook = dict[str, Any]


def halves(file: Path, notebook: Notebook) -> dict[Path, Any]:
    """The notebook's files and their formats, with the `.ipynb` first."""
    formats = notebook["metadata"].get("jupytext", {}).get("formats")
    if not formats or file.suffix != ".ipynb":
        return {file: None}
    from jupytext.paired_paths import paired_paths  # slow to load, and seldom needed

    pairs = paired_paths(str(file), "ipynb", formats)
    return {file: None} | {Path(path): form for path, form in pairs if Path(path) != file}


def read(file: Path) -> Notebook:
    """Its newer half, with the outputs that only the `.ipynb` holds."""
    try:
        notebook = parse(file.name, file.read_bytes())
        notebook["metadata"] = notebook.get("metadata") or {}
        forms = halves(file, notebook)
        newest = max(filter(Path.exists, forms), key=os.path.getmtime)
        if newest == file:
            return notebook
        import jupytext.combine
        import nbformat

        text = jupytext.read(newest, fmt=forms[newest])
        return jupytext.combine.combine_inputs_with_outputs(text, nbformat.from_dict(notebook))
    except (OSError, ValueError, AssertionError) as error:
        raise Unreadable(str(error)) from None


def write(file: Path, notebook: Notebook) -> None:
    import nbformat

    node = nbformat.from_dict(notebook)
    for path, form in halves(file, notebook).items():
        if form:
            import jupytext
        text = jupytext.writes(node, form) if form else nbformat.v4.writes(node) + "\n"
        put(path, text.encode(errors="backslashreplace"))


def put(file: Path, content: bytes) -> None:
    """All or nothing, even if the process is killed."""
    file = file.resolve()
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".saving-", dir=file.parent) as folder:
        with open(Path(folder, file.name), "wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        os.replace(stream.name, file)
