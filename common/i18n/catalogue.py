"""Updates or checks a PO catalogue against the messages in C, JavaScript and YAML sources.

Usage: catalogue.py update|check CATALOGUE DIRECTORY...
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import polib  # type: ignore[import]
import yaml  # type: ignore[import]

# The position of the id among the arguments, from 1. The English text follows it.
FIXED_KEYWORDS = {
    "STATIC_MESSAGE": 1,
    "translate": 1,
    "fail": 3,
    "fail_at": 4,
    "fail_errno": 2,
    "fail_config": 3,
    "tr": 1,
    "trNodes": 1,
}
DECLARATION = re.compile(r"(\w+)\(([^()]*?)const char \*id,\s*const char \*format,\s*\.\.\.\)")
ID = r"[a-z][a-z0-9-]*(?:\.[a-z0-9-]+)+"
COMMENT = re.compile(r"^\s*/\*.*?\*/", re.MULTILINE | re.DOTALL)
FILE_EXTENSIONS = set("css csv gz html js json md txt xml yaml yml zip".split())
CONVERSION = re.compile(r"%(?:(\d)\$)?(?:\.(?:\d+|\*))?(?:ll|l|z)?([scdufgp])")


class Message(NamedTuple):
    id: str
    english: str
    path: str


def find_keywords(sources: dict[str, str]) -> dict[str, int]:
    """Includes every C function whose parameters end in an id, a format and an ellipsis."""
    declared = (found for text in sources.values() for found in DECLARATION.findall(text))
    return FIXED_KEYWORDS | {name: parameters.count(",") + 1 for name, parameters in declared}


def extract_from_code(sources: dict[str, str]) -> Iterator[Message]:
    keywords = find_keywords(sources).items()
    options = [f"--keyword={name}:{position}c,{position + 1}" for name, position in keywords]
    command = ["xgettext", "--from-code=UTF-8", "--force-po", "--output=-", "--keyword", *options]
    template = subprocess.run([*command, *sources], stdout=subprocess.PIPE, check=True).stdout
    for entry in polib.pofile(template.decode()):
        english = re.sub(r"<PRI([du])64>", r"l\1", entry.msgid)
        yield Message(entry.msgctxt, english, entry.occurrences[0][0])


def extract_from_yaml(node: Any, path: str) -> Iterator[Message]:
    """A mapping with an `id` and a `fix` or a `note`, in which $1 stands for an argument."""
    if isinstance(node, dict):
        english = node.get("fix", node.get("note"))
        if english and "id" in node:
            yield Message(node["id"], re.sub(r"\$(\d)", r"%\1$s", english.replace("%", "%%")), path)
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from extract_from_yaml(child, path)


def parse_conversions(text: str) -> dict[int, str] | None:
    """Maps argument numbers to conversion letters. Returns None if a conversion is unsupported."""
    text = text.replace("%%", "")
    found = CONVERSION.findall(text)
    if len(found) != text.count("%"):
        return None
    return {int(number or position): letter for position, (number, letter) in enumerate(found, 1)}


def find_unextracted(sources: dict[str, str], messages: dict[str, Message]) -> Iterator[str]:
    """Reports each id in a known area that precedes a string but that xgettext did not extract."""
    areas = {message_id.split(".")[0] for message_id in messages}
    for path, text in sources.items():
        for found in re.findall(rf'"({ID})",\s*"', COMMENT.sub("", text)):
            area, *_, last = found.split(".")
            if area in areas and found not in messages and last not in FILE_EXTENSIONS:
                yield f"{path}: {found}: is not in a call that can be extracted"


def extract_messages(directories: list[str], errors: list[str]) -> dict[str, Message]:
    paths = sorted(path for directory in directories for path in Path(directory).rglob("*"))
    sources = {str(path): path.read_text() for path in paths if path.suffix in (".c", ".h", ".js")}
    found = list(extract_from_code(sources))
    for path in paths:
        if path.suffix == ".yaml":
            found += extract_from_yaml(yaml.safe_load(path.read_text()), str(path))
    messages: dict[str, Message] = {}
    for message in found:
        first = messages.setdefault(message.id, message)
        if first.english != message.english:
            errors.append(f"{message.path}: {message.id}: has another text in {first.path}")
        if not re.fullmatch(ID, message.id):
            errors.append(f"{message.path}: {message.id}: an id is written as area.what-it-says")
        if parse_conversions(message.english) is None:
            errors.append(f"{message.path}: {message.id}: has an unsupported conversion")
    errors += find_unextracted(sources, messages)
    return messages


def check_catalogue(catalogue: Any, messages: dict[str, Message]) -> Iterator[str]:
    entries = {entry.msgctxt: entry for entry in catalogue}
    for unused in sorted(entries.keys() - messages.keys()):
        yield f"{unused}: is no longer in the sources"
    for message in messages.values():
        entry = entries.get(message.id)
        if entry is None or not entry.msgstr:
            yield f"{message.id}: has no translation"
        elif entry.fuzzy or entry.msgid != message.english:
            yield f"{message.id}: the English has changed since it was translated"
        elif parse_conversions(entry.msgstr) != parse_conversions(message.english):
            yield f"{message.id}: the translation has other arguments than the English"


def update_catalogue(catalogue: Any, messages: dict[str, Message]) -> None:
    old = {entry.msgctxt: entry for entry in catalogue}
    catalogue.clear()
    for message in sorted(messages.values()):
        entry = old.get(message.id, polib.POEntry(msgctxt=message.id))
        if entry.msgstr and entry.msgid != message.english and not entry.fuzzy:
            entry.flags, entry.previous_msgid = ["fuzzy"], entry.msgid
        entry.msgid = message.english
        catalogue.append(entry)
    catalogue.save()


def main() -> int:
    if len(sys.argv) < 4 or sys.argv[1] not in ("update", "check"):
        sys.exit(__doc__)
    action, path, *directories = sys.argv[1:]
    errors: list[str] = []
    messages = extract_messages(directories, errors)
    catalogue = polib.pofile(Path(path), wrapwidth=100)
    if action == "check":
        errors += (f"{path}: {error}" for error in check_catalogue(catalogue, messages))
    elif not errors:
        update_catalogue(catalogue, messages)
    for error in errors:
        print(error, file=sys.stderr)
    return 1 if errors else 0


if __name__ == "__main__":
    sys.exit(main())
