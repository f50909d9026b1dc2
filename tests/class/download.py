"""download.py write LAYOUT [STUDENTS] | check LAYOUT [STUDENTS]

`write` makes class.zip and roster.csv as that layout's system would give them, for the problem of
class.bash. `check` compares out/ with the score that each student should have after a late
penalty of 10%, and reads out/gradebook.csv by the rules of the system's importer.
"""

import csv
import io
import json
import re
import sys
import zipfile
from dataclasses import dataclass
from pathlib import Path

RIGHT = 'print("r" * (8 - input().split().index("x")))\n'
# By score. The first has a second file, whose name must survive for the import to work.
PROGRAMS = {
    100: {"main.py": "import helper\n", "helper.py": RIGHT},
    70: {"solve.py": 'print("r")\n'},
    30: {"my_2_try.py": 'print("rr")\n'},
}
PEOPLE = [("Wei", "Li"), ("Wei", "Li"), ("Тоби", "Маров"), ("Lu", "Chen"), ("Chen", "Lu"),
          ("Zoë", "O'Żak-Paz"), ("Never", "Came")]
UUID = "0a1b2c3d-0a1b-4a1b-8a1b-0a1b2c3d4e5f"


@dataclass
class Student:
    first: str
    last: str
    number: int
    score: int  # from the tests; 0 for one who submitted nothing
    late: bool

    @property
    def user(self) -> str:
        return f"u-{self.number}_x"

    @property
    def school_id(self) -> str:
        return f"2026{self.number}"


def make_students(layout: str, count: int) -> list[Student]:
    people = (PEOPLE + [(f"Given{i}", "Family") for i in range(count)])[:count]
    if layout == "brightspace":  # It is joined by name, so it cannot tell namesakes apart.
        people[1] = ("Wei Ming", "Li")
    return [Student(first, last, 4100 + i, 0 if first == "Never" else [100, 70, 30][i % 3],
                    i % 2 == 1 and layout in ("canvas", "moodle"))
            for i, (first, last) in enumerate(people)]


def create_zip(files: dict[str, str] | dict[str, str | bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return buffer.getvalue()


def make_entries(layout: str, s: Student) -> dict[str, str | bytes]:
    files, name = PROGRAMS[s.score], f"{s.first} {s.last}"
    if layout == "files":
        return {f"lab2_{s.school_id}.zip": create_zip(files)}
    if layout == "canvas":
        start = re.sub(r"\W", "", (s.last + s.first).lower()) + "_LATE" * s.late
        return {f"{start}_{s.number}_{9000 + i}_{file[:-3]}-{UUID if i else 3}.py": text
                for i, (file, text) in enumerate(files.items())}
    last, previous = {
        "folders": (f"lab/{s.school_id} {name}/src/", ""),
        "moodle": (f"{name}_{s.number}_assignsubmission_file/", ""),
        "github": (f"lab-1-submissions/lab-1-{s.user}/", ""),
        "blackboard": (f"Lab_1_{s.user}_attempt_2026-10-10-09-00-00_",
                       f"Lab_1_{s.user}_attempt_2026-10-09-23-00-00_"),
        "brightspace": (f"{s.number}-77 - {name} - Oct 10, 2026 105 PM/",
                        f"{s.number}-77 - {name} - Oct 10, 2026 1130 AM/"),
    }[layout]
    result: dict[str, str | bytes] = {last + file: text for file, text in files.items()}
    if previous:
        result[previous + "main.py"] = "print('an earlier attempt')\n"
    return result


def make_roster(layout: str, students: list[Student]) -> list[list[str]]:
    if layout == "canvas":
        return [["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Lab 1 (777)",
                 "Current Score"], ["", "", "", "", "", "Manual Posting", ""],
                ["    Points Possible", "", "", "", "", "100.00", "(read only)"]] + [
            [f"{s.last}, {s.first}", str(s.number), s.school_id, s.user, "A", "", "0.00"]
            for s in students] + [["Student, Test", "1", "", "0a1b", "A", "", ""]]
    if layout == "moodle":
        return [["Identifier", "Full name", "Status", "Grade", "Maximum Grade",
                 "Last modified (grade)"]] + [
            [f"Participant {s.number}", f"{s.first} {s.last}",
             "Submitted for grading" + " - 2 hours late" * s.late, "", "100.00", "-"]
            for s in students]
    if layout == "blackboard":
        return [["Last Name", "First Name", "Username", "Student ID"]] + [
            [s.last, s.first, s.user, s.school_id] for s in students]
    if layout == "brightspace":
        return [["OrgDefinedId", "Username", "Last Name", "First Name",
                 "End-of-Line Indicator"]] + [
            [f"#{s.school_id}", f"#{s.user}", s.last, s.first, "#"] for s in students]
    if layout == "github":
        return [["identifier", "github_username", "github_id", "name"]] + [
            [s.school_id, s.user, str(s.number), ""] for s in students]
    return [["id", "name"]] + [[s.school_id, f"{s.first} {s.last}"] for s in students]


def write_download(layout: str, students: list[Student]) -> None:
    files = {name: contents for s in students if s.score
             for name, contents in make_entries(layout, s).items()}
    Path("class.zip").write_bytes(create_zip(files))
    with open("roster.csv", "w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(make_roster(layout, students))


def import_into_canvas(rows: list[list[str]]) -> dict[int, float]:
    """The grades of assignment 777, by the rules of Canvas's lib/gradebook_importer.rb."""
    header = rows[0]
    assert "Student" in header[0] and "ID" in header[1] and "Section" in header[4]
    column = header.index("Lab 1 (777)")
    return {int(row[1]): float(row[column]) for row in rows[1:]
            if "Points Possible" not in row[0] and row[column]
            and not all(re.fullmatch(r"\s*(Muted|Manual Posting.*)?\s*", cell) for cell in row)}


def import_into_moodle(rows: list[list[str]]) -> dict[int, float]:
    """The same by those of Moodle's mod/assign/feedback/offline."""
    grade, identifier = rows[0].index("Grade"), rows[0].index("Identifier")
    assert "Last modified (grade)" in rows[0]
    return {int(row[identifier][len("Participant "):]): float(row[grade]) for row in rows[1:]
            if row[grade] and 0 <= float(row[grade]) <= 100}


def check_results(layout: str, students: list[Student]) -> None:
    expected = {s.number: s.score * (9 if s.late else 10) / 10 for s in students}
    results = json.loads(Path("out/results.json").read_text(encoding="utf-8"))
    assert results["layout"] == layout, results["layout"]
    assert {w["code"] for w in results["warnings"]} <= {"lateness-unknown"}, results["warnings"]
    scores = {int(s["student_id"][-4:]): s["score"] for s in results["submissions"]}
    assert scores == expected and len(results["submissions"]) == len(students), scores

    with open("out/gradebook.csv", encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    roster = make_roster(layout, students)
    column = {"canvas": 5, "moodle": 3, "brightspace": 4}.get(layout, len(roster[0]))
    is_new = layout not in ("canvas", "moodle")
    assert {len(row) for row in rows} == {len(roster[0]) + is_new}
    assert [row[:column] + row[column + 1:] for row in rows] == [
        row[:column] + row[column + (not is_new):] for row in roster]
    if layout == "canvas":
        assert rows[:3] == roster[:3] and import_into_canvas(rows) == expected
    elif layout == "moodle":
        assert import_into_moodle(rows) == expected
    else:
        assert [float(row[column]) for row in rows[1:]] == list(expected.values())


if __name__ == "__main__":
    size = int(sys.argv[3]) if len(sys.argv) > 3 else len(PEOPLE)
    action = {"write": write_download, "check": check_results}[sys.argv[1]]
    action(sys.argv[2], make_students(sys.argv[2], size))
