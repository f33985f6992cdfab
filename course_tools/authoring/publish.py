"""`course publish`: the site and stand-alone notebooks, or a hand-out."""

import shutil
import tempfile
from pathlib import Path

from course_tools.authoring import build, handout, site, standalone
from course_tools.editions import within
from course_utils.errors import CourseError
from course_utils.language import LANGUAGES, speaking

_MARK = ".published"


def publish(out: Path, as_handout: bool) -> str:
    if stale := [path for file in build.sources() for path in build.stale_files(file)]:
        raise CourseError(f"{stale[0]} is out of date. Run `course build` first.")
    kind = "handout" if as_handout else "site"
    is_ours = (out / _MARK).exists() and (out / _MARK).read_text().strip() == kind
    if not is_ours and any(entry.name != ".git" for entry in out.glob("*")):
        raise CourseError(f"{out} holds other files. Choose a new or empty folder.")
    with tempfile.TemporaryDirectory() as folder:
        new = Path(folder)
        build.write({new / _MARK: f"{kind}\n".encode()})
        if as_handout:
            build.write({new / path: content for path, content in handout.repository_files()})
        else:
            for language in LANGUAGES:
                notebooks = new / "standalone" / within(language)
                files = standalone.standalone_files(language)
                build.write({notebooks / path: content for path, content in files})
                with speaking(language):
                    site.write_site(new / "site" / within(language), notebooks, language)
        # Only what we wrote before is cleared. A work/ folder is never ours.
        for name in ["course_utils"] if as_handout else ["site", "standalone"]:
            shutil.rmtree(out / name, ignore_errors=True)
        shutil.copytree(new, out, dirs_exist_ok=True)
    if as_handout:
        return f"The hand-out is in {out}. It holds no solutions."
    return f"The site is in {out / 'site'}, and the stand-alone notebooks in {out / 'standalone'}."
