#!/usr/bin/python3
"""Check the manual against the code: its names, links, C snippets, note codes and quoted messages.

    check_docs.py [ROOT]
"""

import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from check_exports import COMMENT
from note_codes import find_codes, read_sources

FENCE = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
NAME = re.compile(r"\b(?:dio_|Dio[A-Z]|DIO_)\w*")
LINK = re.compile(r"\]\(([^)\s]+)\)|\bsrc=\"([^\"]+)\"")
# What a snippet defines outside any function. The rest of it is statements.
DEFINITION = re.compile(r"^(?:static|typedef|int main)\b(?:.*\{(?:\n(?: .*)?)*\n\}.*|.*)$|^#.*", re.MULTILINE)
VARIABLES = "tests/docs/snippet_variables.h"
# Other checks cover their C: one is written from the headers, and the other is built and played.
NOT_SNIPPETS = ("docs/api/", "docs/tutorial.md")


@dataclass(frozen=True)
class Page:
    name: str  # from the root
    text: str

    def place(self, offset: int) -> str:
        return f"{self.name}:{self.line(offset)}"

    def line(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1


def blank(match: re.Match[str]) -> str:
    return re.sub(r".", " ", match[0])


def check_names(root: Path, pages: list[Page]) -> Iterator[str]:
    headers = "".join(path.read_text("utf-8") for path in (root / "include/diorama").glob("*.h"))
    known = set(NAME.findall(COMMENT.sub("", headers)))
    for page in pages:
        for match in NAME.finditer(page.text):
            name = match[0]
            # One that ends in _ stands for a family.
            if name not in known and not (name[-1] == "_" and any(other.startswith(name) for other in known)):
                yield f"{page.place(match.start())}: {name} is in no public header"


def anchors(text: str) -> set[str]:
    """As GitHub makes them."""
    found: set[str] = set()
    for heading in re.findall(r"^#+ (.*)$", FENCE.sub("", text), re.MULTILINE):
        anchor = stem = re.sub(r"[^\w -]", "", re.sub(r"\]\([^)]*\)", "", heading)).lower().replace(" ", "-")
        repeats = 0
        while anchor in found:
            repeats += 1
            anchor = f"{stem}-{repeats}"
        found.add(anchor)
    return found


def check_links(root: Path, pages: list[Page]) -> Iterator[str]:
    anchors_of = {(root / page.name).resolve(): anchors(page.text) for page in pages}
    for page in pages:
        for match in LINK.finditer(re.sub(r"`[^`\n]*`", blank, FENCE.sub(blank, page.text))):
            link = match[1] or match[2]
            if "://" in link:
                continue
            path, _, anchor = link.partition("#")
            target = ((root / page.name).parent / path if path else root / page.name).resolve()
            if not target.exists():
                yield f"{page.place(match.start())}: {link} leads to no file"
            elif anchor and anchor not in anchors_of.get(target, ()):
                yield f"{page.place(match.start())}: {link} leads to no heading"


def snippet_source(page: Page, block: re.Match[str], number: int) -> str:
    start = f'#line {page.line(block.start(2))} "{page.name}"\n'
    statements = DEFINITION.sub(blank, block[2])
    definitions = "".join(letter if left.isspace() else " " for letter, left in zip(block[2], statements))
    # Snippets share one unit, so what each defines gets a name of its own.
    own = re.findall(r"^(?:static|int) [^(=]*?(\w+) ?[(\[=]", block[2], re.MULTILINE)
    return ("".join(f"#define {name} {name}_{number}\n" for name in own) +
            f"{start}{definitions}void snippet_{number}(void) {{\n{start}{statements}}}\n" +
            "".join(f"#undef {name}\n" for name in own))


def check_snippets(root: Path, pages: list[Page]) -> Iterator[str]:
    blocks = [(page, block) for page in pages if not page.name.startswith(NOT_SNIPPETS)
              for block in FENCE.finditer(page.text) if block[1] == "c"]
    source = "".join(snippet_source(page, block, number) for number, (page, block) in enumerate(blocks))
    done = subprocess.run(["cc", "-xc", "-std=c11", "-pedantic-errors", "-Werror", "-fsyntax-only",
                           "-Iinclude", "-include", VARIABLES, "-"],
                          cwd=root, input=source, capture_output=True, text=True)
    if done.returncode != 0:
        yield from (line for line in done.stderr.splitlines() if "error: " in line)
        yield f"A snippet does not compile. What it takes for granted is declared in {VARIABLES}."


def check_notes(root: Path, page: Page) -> Iterator[str]:
    cells = re.findall(r"^\| (`[^|]*) \| \S", page.text, re.MULTILINE)
    listed = [code for cell in cells for code in re.findall(r"`([^`]+)`", cell)]
    given = find_codes(root / "src")
    for code in sorted(given - set(listed)):
        yield f"{page.name}: the note {code} has no row (if it is no code, tell scripts/note_codes.py)"
    for code in sorted(set(listed) - given):
        yield f"{page.name}: nothing in src/ gives the note {code}"
    for code in sorted({code for code in listed if listed.count(code) > 1}):
        yield f"{page.name}: the note {code} has two rows"


def check_messages(root: Path, page: Page) -> Iterator[str]:
    """What the page quotes in italics is part of a message, and what it has in brackets is a note."""
    sources = re.sub(r'"\s+"', "", "".join(read_sources(root / "src") + read_sources(root / "tools")))
    for match in re.finditer(r"(?<![*\w])\*([^*\n]+)\*(?!\*)", page.text):
        if match[1] not in sources:
            yield f"{page.place(match.start())}: no message has the words \"{match[1]}\""
    codes = find_codes(root / "src")
    for match in re.finditer(r"`\[([\w-]+)\]`", page.text):
        if match[1] not in codes:
            yield f"{page.place(match.start())}: nothing in src/ gives the note {match[1]}"


def main(arguments: list[str]) -> int:
    root = Path(arguments[0]) if arguments else Path(__file__).resolve().parent.parent
    paths = sorted(path for pattern in ("*.md", "docs/**/*.md", "tests/**/*.md", "examples/**/*.md")
                   for path in root.glob(pattern))
    every = [Page(str(path.relative_to(root)), path.read_text("utf-8")) for path in paths]
    pages = {page.name: page for page in every}
    problems = [*check_names(root, every), *check_links(root, every), *check_snippets(root, every),
                *check_notes(root, pages["docs/notes.md"]),
                *check_messages(root, pages["docs/troubleshooting.md"])]
    for problem in problems:
        print(problem)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
