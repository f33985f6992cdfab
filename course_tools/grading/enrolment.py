"""Join the students of a download to the people of a grade sheet."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import compress
from unicodedata import normalize

from course_tools.grading.platforms import Owner
from course_tools.grading.roster import Student, told_apart
from course_tools.grading.spreadsheets import UNDECODED
from course_tools.grading.worksheet import Person, Worksheet
from course_utils.errors import CourseError

_GROUP = re.compile(r"group|gruppe|grupo|groep|team|群組|分組|組別")


def enrol(
    students: Sequence[Student], sheet: Worksheet
) -> tuple[list[Student], dict[Student, Person]]:
    """A student for each person in the sheet and for any other work, and who is which person."""
    index = _Index(sheet)
    groups = _groups(students, sheet)
    # Moodle's download is all groups or all people, and a person can share a group's name.
    people_found = sum(bool(index.find(student.owner)) for student in students if student.owner.id)
    if sheet.platform == "moodle" and people_found >= sum(not s.is_afterwards for s in groups):
        groups = {s: groups[s] for s in groups if s.is_afterwards and not index.find(s.owner)}
    handed = defaultdict[Person, list[Student]](list)
    for student in students:
        index.refuse_shared(student.aliases)
        people = groups.get(student) or index.find(student.owner)
        student.is_unlisted = not people
        for person in people:
            handed[person].append(student)
    if not handed:
        is_garbled = any(UNDECODED.search(cell) for row in sheet.rows for cell in row)
        hint = " It is not UTF-8: add --encoding." if is_garbled else ""
        raise CourseError(f"Nobody in {sheet.file} is among these submissions.{hint}")
    listed = {_as_student(person, handed[person], groups, sheet): person for person in sheet.people}
    return told_apart([*listed, *(student for student in students if student.is_unlisted)]), listed


def _as_student(
    person: Person, found: list[Student], groups: Collection[Student], sheet: Worksheet
) -> Student:
    """With their group's files and their own, and under the name that their own work has."""
    own = sorted((s for s in found if s not in groups), key=lambda s: not s.owner.platform)
    if sum(not student.is_afterwards for student in own) > 1:
        raise CourseError(
            f"{' and '.join(s.name for s in own)} would all be {person.name} in {sheet.file}. "
            "Rename the work that is somebody else's, or give the later work with --late."
        )
    owner = Owner(UNDECODED.sub("?", person.name), sheet.platform, person.id)
    if own and own[0].owner.platform:
        owner = own[0].owner
    return Student(
        owner.name,
        owner,
        [file for part in found for file in part.files],
        group=max((part.name if part in groups else part.group for part in found), default=""),
        late=any(part.late or sheet.is_late(person) for part in found),
        aliases=person.aliases | {student.name for student in own},
        encoding=found[0].encoding if found else "",
    )


def _words(name: str) -> list[str]:
    return re.sub(r"[\s_,]+", " ", normalize("NFKC", name).replace("’", "'").casefold()).split()


def _letters(name: str) -> str:
    """Platforms drop spaces and punctuation from the names in a download."""
    return re.sub(r"[\s!-/:-@\[-`{-~’]", "", normalize("NFKC", name).casefold())


def _groups(students: Sequence[Student], sheet: Worksheet) -> dict[Student, list[Person]]:
    """A group's id can be some participant's too, so the sheet as a whole decides what ids are."""
    people = {person.id: person for person in sheet.people}
    best: dict[Student, list[Person]] = {}
    for column, title in enumerate(sheet.titles):
        if column in (sheet.id_column, *sheet.name_columns, sheet.column):
            continue
        members = defaultdict(list)
        for person in sheet.people:
            members[_letters(person.row[column])].append(person)
        found = {
            s: members[key] for s in students if (key := _letters(s.owner.name)) and key in members
        }
        # Under a header in another language, it may be a column of user names.
        by_id = all(people.get(s.owner.id) in group and not group[1:] for s, group in found.items())
        is_groups = _GROUP.search(title) or (sheet.platform == "moodle" and not by_id)
        if is_groups and len(found) > len(best):
            best = found
    owners = defaultdict[Person, list[str]](list)
    for student, group in best.items():
        owners[group[0]] += [] if student.is_afterwards else [student.name]
    if alike := next((names for names in owners.values() if names[1:]), None):
        raise CourseError(f"{sheet.file} does not tell the groups {' and '.join(alike)} apart.")
    return best


class _Index:
    def __init__(self, sheet: Worksheet) -> None:
        self.platform = sheet.platform
        self.may_name = [not _GROUP.search(title) for title in sheet.titles]
        self.by_id = {person.id.casefold(): person for person in sheet.people}
        self.by_name = defaultdict[str, set[Person]](set)
        for person in sheet.people:
            for name in *person.aliases, f"{person.name} ({person.id})":
                for key in _keys(name):
                    self.by_name[key].add(person)

    def find(self, owner: Owner) -> list[Person]:
        """One person or nobody: a name that two people share is nobody's."""
        if owner.platform == self.platform == "blackboard":  # the id is <assignment>_<user>
            words = owner.id.casefold().split("_")
            users = ["_".join(words[n:]) for n in range(len(words) - owner.name.count("_"))]
            return [self.by_id[user] for user in users if user in self.by_id][:1]
        if owner.platform == self.platform in ("canvas", "moodle"):
            person = self.by_id.get(owner.id)
            is_them = person and (self.platform == "canvas" or self._is_named(person, owner.name))
            return [person] if person and is_them else []
        names = [owner.id] if owner.platform == "gradescope" and owner.id else []
        for key in (key for name in [*names, owner.name] for key in _keys(name)):
            if people := self.by_name.get(key):
                return list(people) if len(people) == 1 else []
        return []

    def _is_named(self, person: Person, name: str) -> bool:
        """Whether the row has this name, which a group with the same id would not."""
        cells, letters = list(compress(person.row, self.may_name)), _letters(name)
        if UNDECODED.search("".join(cells)):
            return bool(_ascii(name)) and _ascii(name) in map(_ascii, cells)
        is_blind = letters + person.id in map(_letters, person.aliases)  # named "Participant"
        is_within = len(_words(person.name)) > 1 and _letters(person.name) in letters
        return is_blind or is_within or sorted(letters) in (sorted(_letters(c)) for c in cells)

    def refuse_shared(self, names: Collection[str]) -> None:
        """Late work that joined a student by name may be from a namesake who sent nothing else."""
        for name in names:
            if len(people := self.by_name.get(_letters(name), ())) > 1:
                choices = " or ".join(sorted(f"'{p.name} ({p.id})'" for p in people))
                raise CourseError(
                    f"The work named {name} could be two students'. Rename it {choices}."
                )


def _keys(name: str) -> list[str]:
    """As it is, as a platform would shorten it, and with its words in any order."""
    return [f"={name.casefold()}", _letters(name), " ".join(sorted(_words(name))) + " "]


def _ascii(name: str) -> str:
    return re.sub(r"[^a-z0-9]", "", name.casefold())
