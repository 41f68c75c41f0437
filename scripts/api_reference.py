#!/usr/bin/python3
"""Write the API reference, docs/api, from the public headers."""

import argparse
import re
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path

# Each page's name, title and headers.
TOPICS = [
    ("basics", "Basics", "diorama base options maths color curve random id"),
    ("app", "The app, stages and time", "app screen stage event timing tween easing stats"),
    ("nodes", "Nodes and cameras", "node node2d camera orbit"),
    ("assets", "Assets, levels and packs", "asset loading level scene pack load_limits"),
    ("models", "Models", "model clip mesh instances"),
    ("drawing", "Light and materials in 3D", "light blob atmosphere material"),
    ("2d", "The 2D world", "sprite image text shape map light2d"),
    ("collision", "Collision", "body body2d body3d"),
    ("particles", "Particles", "effect emitter effect_asset swarm"),
    ("input", "Input", "action pointer region replay input"),
    ("sound-and-saves", "Sound and saves", "audio save"),
    ("tools", "For tools", "inspect anatomy map_inspect scene_file import import_settings import_watch "
                           "project references"),
]
NOTICE = "<!-- Written from the headers by scripts/api_reference.py. -->"
WIDTH = 100

NOISE = re.compile(r"^(#ifndef DIORAMA_\w+_H\n#define .*|#include .*|// (clang-format|NOLINT).*)\n|"
                   r"^#endif\n\Z", re.MULTILINE)
OPTIONS_FUNCTIONS = re.compile(r"(?:^\n)?^DIO_API void \w+_init\([^;]*;\n+(?=static inline)", re.MULTILINE)
INLINE = re.compile(r"^static inline ([^{]*) \{(?:.*\}|\n(?: .*\n|\n)*\})$", re.MULTILINE)
FUNCTION = re.compile(r"^DIO_API ([^;]*;)", re.MULTILINE)
# Comment lines, and then code up to a comment or an empty line that is outside all braces.
BLOCK = re.compile(r"((?:^//.*\n)*)((?:^(?!//)(?:.*\{\n(?:[ \n].*\n|\n)*?\}.*|.+)\n)*)", re.MULTILINE)
DECLARED = re.compile(r"^(?:#define (\w+)|typedef [^;{(]*\(\*(\w+)\)|\} (\w+);|typedef [^{;]* (\w+);|"
                      r"typedef .*\} (\w+);|\w[^(\n]*\b(dio_\w+)\(|enum \{\s+(\w+))", re.MULTILINE)
WORD = re.compile(r"`[^`]*`|docs/([\w-]+\.md)|\b(\w+)\.h\b|"
                  r"\b((?:dio_|Dio[A-Z]|DIO_)\w*(?:\.[a-z_]+|\(\w*\))?)|([<*\\])")


def page_of(header: str) -> str | None:
    return next((name for name, _, headers in TOPICS if header in headers.split()), None)


def link_to(header: str) -> str:
    return f"[{header}.h]({page_of(header)}.md#{header}h)"


def mark_up(word: re.Match[str]) -> str:
    page, header, name, special = word.groups()
    if page:
        return f"[{page}](../{page})"
    if header and page_of(header):
        return link_to(header)
    return f"`{name}`" if name else f"\\{special}" if special else word[0]


def prose(comment: str) -> list[str]:
    paragraphs = []
    for text in re.sub(r"^// ?", "", comment, flags=re.MULTILINE).split("\n\n"):
        if text.startswith("    "):
            paragraphs.append(f"```c\n{textwrap.dedent(text).rstrip()}\n```")
        elif text.strip():
            paragraphs.append(WORD.sub(mark_up, " ".join(text.split())))
    return paragraphs


def lay_out(function: re.Match[str]) -> str:
    start, _, parameters = " ".join(function[1].split()).partition("(")
    lines = [start + "("]
    for parameter in re.split(r"(?<=,) ", parameters.strip()):
        if lines[-1].endswith("("):
            lines[-1] += parameter
        elif len(lines[-1]) + len(parameter) < WIDTH:
            lines[-1] += " " + parameter
        else:
            lines.append(" " * (len(start) + 1) + parameter)
    return "\n".join(lines)


def read_blocks(path: Path) -> list[tuple[str, str]]:
    text = OPTIONS_FUNCTIONS.sub("", NOISE.sub("", path.read_text("utf-8")))
    text = FUNCTION.sub(lay_out, INLINE.sub(r"DIO_API \1;", text))
    return [block for block in BLOCK.findall(text) if any(block)]


def section(path: Path) -> Iterator[str]:
    yield f"## {path.name}"
    for comment, code in read_blocks(path):
        names = list(dict.fromkeys("".join(found) for found in DECLARED.findall(code)))
        if names:
            yield "### " + ", ".join(f"`{name}`" for name in names[:3]) + (", ..." if names[3:] else "")
        yield from prose(comment)
        if code:
            yield f"```c\n{code}```"
        if "DioOptionsHeader header;" in code:
            yield f"[Defaults and ranges](../options.md#{names[0].lower()})"


def summary(path: Path) -> str:
    return re.split(r"(?<=\.) (?=[A-Z\[`])", prose(read_blocks(path)[0][0])[0])[0]


def pages(folder: Path) -> dict[str, str]:
    index = ["# API reference", NOTICE,
             "`#include <diorama/diorama.h>` brings in all of it. [Conventions](../conventions.md) has the "
             "rules for names, handles, options and errors. The function that fills an options struct is "
             "inline; a binding calls the exported one, whose name ends in `_init`, with the struct's size."]
    result = {}
    for name, title, headers in TOPICS:
        paths = [path for header in headers.split() if (path := folder / f"{header}.h").exists()]
        rows = "".join(f"\n| {link_to(path.stem)} | {summary(path)} |" for path in paths)
        index += [f"## [{title}]({name}.md)", f"| Header | About |\n|---|---|{rows}"]
        contents = " · ".join(["[All topics](README.md)", *(link_to(path.stem) for path in paths)])
        parts = [f"# {title}", NOTICE, contents, *(part for path in paths for part in section(path))]
        result[f"{name}.md"] = "\n\n".join(parts) + "\n"
    return result | {"README.md": "\n\n".join(index) + "\n"}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--root", type=Path, default=Path(__file__).resolve().parent.parent)
    parser.add_argument("--check", action="store_true", help="only fail if it is out of date")
    arguments = parser.parse_args()
    headers, output = arguments.root / "include/diorama", arguments.root / "docs/api"
    for header in sorted(headers.glob("*.h")):
        if not page_of(header.stem):
            print(f"{header.name} is on no page; add it to TOPICS in {__file__}")
            return 1
    wanted = pages(headers)
    present = {path.name: path.read_text("utf-8") for path in output.glob("*.md")}
    stale = sorted(name for name in wanted | present if wanted.get(name) != present.get(name))
    for name in stale:
        if arguments.check:
            print(f"docs/api/{name} is out of date; run scripts/regenerate.sh")
        elif name in wanted:
            output.mkdir(parents=True, exist_ok=True)
            (output / name).write_text(wanted[name], "utf-8")
        else:
            (output / name).unlink()
    return 1 if arguments.check and stale else 0


if __name__ == "__main__":
    sys.exit(main())
