"""Keep unconfined code from changing files by accident, on every system. It stops no attack."""

import os
import sys
from typing import Any

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_CHANGES = """os.chflags os.chmod os.chown os.link os.mkdir os.remove os.rename os.rmdir os.symlink
    os.truncate os.utime shutil.rmtree sqlite3.connect _winapi.CopyFile2 open""".split()
_STARTS = "os.exec os.posix_spawn os.spawn os.startfile os.system subprocess.Popen".split()
_BOTH_PATHS = "os.link", "os.rename", "_winapi.CopyFile2"


def guard(scratch: str, trusting: bool) -> None:
    """Refuse to change anything outside `scratch`, and to start programs.

    If `trusting`, programs may start and new files may be made anywhere, as a download needs.
    """
    inside, made = os.path.join(os.path.realpath(scratch), ""), {os.path.realpath(os.devnull)}

    def on_event(event: str, given: tuple[Any, ...]) -> None:
        if event in _STARTS and not trusting:
            raise PermissionError("no program can be started while a notebook is marked")
        if event not in _CHANGES or (event == "open" and not given[2] & _WRITING):
            return
        for path in given[event == "os.symlink" :][: 1 + (event in _BOTH_PATHS)]:
            real = inside if isinstance(path, int) else os.path.realpath(os.fsdecode(path))
            if trusting and not os.path.exists(real):
                made.add(real)
            if not real.startswith(inside) and real not in made:
                raise PermissionError(f"{path} lies outside the copy of the notebook's folder")

    sys.addaudithook(on_event)
