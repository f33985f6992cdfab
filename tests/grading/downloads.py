"""Stand-ins for each platform's download, for any roster, and the ways in which it is passed on."""

import re

import yaml
from hypothesis import strategies as st

from tests.grading.support import FILE, write, zipped

_AWKWARD = """Li Wei|Li_Wei|許功蓋|王小明|Zoë O'Neil-Müller|สมศักดิ์|अनीता|team_1|Team 10|007|41047001|
    s_ann|s_bob|Ann - Marie|=1+2|<b>|feedback|J. R. Smith Jr.|late|link|anon|a|نور"""
NAMES = st.lists(
    st.sampled_from([name.strip() for name in _AWKWARD.split("|")])
    | st.from_regex(r"[A-Z][a-z]{1,5}[ _-][a-z]{1,4}[0-9]{0,2}", fullmatch=True),
    min_size=2,
    max_size=7,
    unique_by=str.casefold,
)


def _file(rng):
    return rng.choice([FILE, "hw6.ipynb", "6_1_final (2).ipynb", "作業 六.ipynb"])


def canvas(names, works, rng):
    contents = {}
    for number, (name, work) in enumerate(zip(names, works)):
        name, late = re.sub(r"\W", "", name.lower()), rng.choice(["", "", "LATE_"])
        contents[f"{name}_{late}{4100 + 7 * number}_{880100 + number}_{_file(rng)}"] = work
    return contents


def anonymous_canvas(names, works, rng):
    contents = {}
    for number, work in enumerate(works):
        late, code = rng.choice(["", "LATE_"]), rng.choice(["aB3x", "1234"])
        contents[f"{late}anon_{code}{number}_{8801 + number}_{_file(rng)}"] = work
    return contents


def moodle(names, works, rng):
    ending = rng.choice(["/", "_/", "_"])
    return {
        f"{name.replace('_', ' ')}_{31 + number}_assignsubmission_file{ending}{_file(rng)}": work
        for number, (name, work) in enumerate(zip(names, works))
    }


def blackboard(names, works, rng):
    contents = {}
    for name, work in zip(names, works):
        attempt = f"Week_6 lab_{name}_attempt_2027-01-0{rng.randint(1, 9)}-09-00-00"
        contents |= {f"{attempt}_{_file(rng)}": work, f"{attempt}.txt": b"receipt"}
    return contents


def brightspace(names, works, rng):
    ending = rng.choice(["/", " - "])
    return {"index.html": b"<html>"} | {
        f"{700 + number}-99 - {name} - Sep 24, 2024 926 PM{ending}{_file(rng)}": work
        for number, (name, work) in enumerate(zip(names, works))
    }


def gradescope(names, works, rng):
    people = {
        f"submission_{n}": {":submitters": [{":name": name, ":sid": f"s{n}"}]}
        for n, name in enumerate(names)
    }
    contents = {f"{folder}/{_file(rng)}": work for folder, work in zip(people, works)}
    return contents | {"submission_metadata.yml": yaml.dump(people).encode()}


def nbgrader(names, works, rng):
    return {f"submitted/{name}/ps6/{FILE}": work for name, work in zip(names, works)}


def folders(names, works, rng):
    below = ["", "", "work/", "week 6/"]
    return {f"{name}/{rng.choice(below)}{_file(rng)}": work for name, work in zip(names, works)}


def loose(names, works, rng):
    pattern = rng.choice(["{}.ipynb", "hw_6_1_{}.ipynb", "06_roc_by_hand - {}.ipynb"])
    return {pattern.format(name): work for name, work in zip(names, works)}


def zips(names, works, rng):
    return {f"{name}.zip": zipped({_file(rng): work}) for name, work in zip(names, works)}


LAYOUTS = [canvas, anonymous_canvas, moodle, blackboard, brightspace, gradescope]
LAYOUTS += [nbgrader, folders, loose, zips]


def _wrapped(contents):
    return {f"Week 6/export/{name}": content for name, content in contents.items()}


def unzipped(folder, contents):
    return [write(folder / "class", contents)]


def extracted(folder, contents):
    return [write(folder / "class", _wrapped(contents))]


def as_zip(folder, contents):
    return [write(folder, {"class.zip": zipped(contents)}) / "class.zip"]


def zipped_again(folder, contents):
    return as_zip(folder, _wrapped(contents))


def zip_in_a_folder(folder, contents):
    return [write(folder / "class", {"download.zip": zipped(contents), "notes.txt": b""})]


def by_wildcard(folder, contents):
    return sorted(write(folder / "class", contents).iterdir())


PACKINGS = [unzipped, extracted, as_zip, zipped_again, zip_in_a_folder, by_wildcard]
