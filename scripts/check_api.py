#!/usr/bin/python3
"""Check the public interface against its listing: see docs/compatibility.md.

api/listing.txt is what there is now, and api/released.txt what the last release had.
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path

from api_declarations import GROWS, list_headers
from c_declarations import Unreadable
from note_codes import find_codes

Listing = dict[str, str]

HEADING = "# Written by scripts/check_api.py; never edit it. Sizes and offsets are for 64-bit Linux.\n"
OPTION_ROW = re.compile(r"\| `([^`]+)` \| (.*?) \| (.*?) \| ")
CHOICES = re.compile(r"\w+(, \w+)+")
# Kinds that are listed together, so that a struct is followed by its fields.
GROUPS = [("header",), ("macro",), ("value",), ("type", "struct", "field"), ("function", "inline"),
          ("option", "choice"), ("command", "flag"), ("note",)]


def list_options(page: Path) -> Listing:
    """The test game.docs holds the page to the field tables."""
    entries, struct = {}, ""
    for line in page.read_text("utf-8").splitlines():
        if line.startswith("## "):
            struct = line[3:]
        elif row := OPTION_ROW.match(line):
            name, values, default = row.groups()
            entries[f"option {struct}.{name}"] = f"default {default}".strip()
            if CHOICES.fullmatch(values) and values != "on, off":
                for index, choice in enumerate(values.split(", ")):
                    entries[f"choice {struct}.{name}={choice}"] = str(index)
    return entries


def list_command(program: Path, *words: str) -> Listing:
    text = subprocess.check_output([program, *words, "--help"], text=True)
    name = " ".join(("diorama", *words))
    entries = {f"command {name}": ""}
    for title, body in re.findall(r"^(\S.*):\n((?: .*\n)+)", text, re.MULTILINE):
        if title == "Commands":
            for word in re.findall(r"^  (\w+)", body, re.MULTILINE):
                entries |= list_command(program, word)
        elif title == "Flags":
            for flags, value in re.findall(r"^  (-[\w-]+(?:, -[\w-]+)*)( [A-Z]\S*)?", body, re.MULTILINE):
                for flag in flags.split(", "):
                    entries[f"flag {name} {flag}"] = "takes a value" if value else ""
    return entries


def list_all(root: Path, program: Path) -> Listing:
    return (list_headers(root / "include/diorama") | list_options(root / "docs/options.md") |
            list_command(program) | {f"note {code}": "" for code in find_codes(root / "src")})


def read_listing(path: Path) -> Listing:
    lines = (line.partition(": ") for line in path.read_text("utf-8").splitlines() if line[:1] not in "#")
    return {key: description for key, _, description in lines}


def write_listing(path: Path, listing: Listing) -> None:
    def place(key: str) -> tuple[int, str]:
        kind, _, name = key.partition(" ")
        group = next(index for index, kinds in enumerate(GROUPS) if kind in kinds)
        return group, name.partition(".")[0] if kind == "field" else name

    # The sort is stable, so fields stay in their order.
    lines = (f"{key}: {listing[key]}".removesuffix(": ") for key in sorted(listing, key=place))
    path.parent.mkdir(exist_ok=True)
    path.write_text(HEADING + "".join(f"{line}\n" for line in lines), "utf-8")


def last_number(description: str) -> int:
    return int(re.findall(r"\d+", description)[-1])


def has_grown(struct: str, old: Listing, new: Listing) -> bool:
    key = f"struct {struct}"
    return (old[key].startswith(GROWS) and new[key].startswith(GROWS) and
            any(field.startswith(f"field {struct}.") and field not in old for field in new))


def misplaced_field(key: str, old: Listing, new: Listing) -> str | None:
    struct, _, name = key.removeprefix("field ").partition(".")
    before = old.get(f"struct {struct}")
    if before is None:
        return None
    if not before.startswith(GROWS):
        return f"{key} was added to a struct that may not grow"
    offset, size = last_number(new[key]), last_number(before)
    if offset >= size or name.startswith("padding"):
        return None
    return (f"{key} is at {offset}, inside the {size} bytes that programs already have; put it last, "
            "and fill any gap before it with a field whose name starts with `padding`")


def find_breaks(old: Listing, new: Listing) -> list[str]:
    breaks = []
    for key, description in old.items():
        kind, _, name = key.partition(" ")
        if key not in new:
            breaks.append(f"{key} was removed")
        elif new[key] != description and not (kind == "struct" and has_grown(name, old, new)):
            breaks.append(f"{key} was changed from `{description}` to `{new[key]}`")
    added = (key for key in new if key.startswith("field ") and key not in old)
    return breaks + list(filter(None, (misplaced_field(key, old, new) for key in added)))


def fail(problems: list[str], advice: str) -> int:
    print(*problems, advice, sep="\n")
    return 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--root", type=Path, default=Path(__file__).resolve().parent.parent)
    parser.add_argument("--command", type=Path, help="the built command; by default ROOT/build/diorama")
    parser.add_argument("--record", action="store_true", help="add what is new to the listing")
    parser.add_argument("--unreleased", action="store_true",
                        help="with --record: also remove or change what no release has had")
    parser.add_argument("--release", action="store_true", help="make the listing the released one")
    arguments = parser.parse_args()
    if arguments.unreleased and not arguments.record:
        parser.error("--unreleased goes with --record")
    root = arguments.root
    recorded, released = root / "api/listing.txt", root / "api/released.txt"
    try:
        now = list_all(root, (arguments.command or root / "build/diorama").resolve())
        before = {} if arguments.unreleased else read_listing(recorded)
    except (Unreadable, OSError) as error:
        print(error)
        return 1

    if released.exists() and (breaks := find_breaks(read_listing(released), now)):
        return fail(breaks, "That breaks programs made with the last release. Keep the old beside the new.")
    if breaks := find_breaks(before, now):
        return fail(breaks, "If no release has had it, record that with scripts/regenerate.sh --unreleased")
    if arguments.record:
        write_listing(recorded, now)
    elif added := [f"{key} is new" for key in now if key not in before]:
        return fail(added, "Record it with scripts/regenerate.sh; once released, it stays for good.")
    if arguments.release:
        write_listing(released, now)
    return 0


if __name__ == "__main__":
    sys.exit(main())
