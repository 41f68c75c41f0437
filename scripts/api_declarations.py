"""List what the public headers declare, as clang reads them and lays them out.

Each entry is a key, such as "field DioVec2.x", and a description that must never change.
"""

import json
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from c_declarations import Unreadable

Node = dict[str, Any]

PUBLIC = re.compile(r"dio_|Dio|DIO_")
COMMENTED_STRUCT = re.compile(r"((?:^//.*\n)*)^typedef struct (\w+) \{", re.MULTILINE)
NUMBER = re.compile(r"\{([^}]*)\}")  # a C expression in a description, until it is worked out
GROWS, FIXED = "may grow", "fixed"


def clang(folder: Path, source: str, *flags: str) -> str:
    includes = "".join(f'#include "{header}"\n' for header in sorted(folder.resolve().glob("*.h")))
    done = subprocess.run(["clang", f"-I{folder.resolve().parent}", *flags, "-"], input=includes + source,
                          capture_output=True, text=True)
    if done.returncode != 0:
        raise Unreadable(f"the headers do not compile:\n{done.stderr}")
    return done.stdout


def type_of(node: Node) -> str:
    return str(node["type"]["qualType"]).replace("_Bool", "bool")


def members(node: Node, kind: str) -> list[Node]:
    return [member for member in node.get("inner", []) if member["kind"] == kind]


def said_to_grow(folder: Path) -> set[str]:
    """A comment says so of its own struct, or of all that its header's functions point to."""
    names = set()
    for header in folder.glob("*.h"):
        text = header.read_text("utf-8")
        all_grow = "structs may grow" in text.replace("\n// ", " ")
        for comment, name in COMMENTED_STRUCT.findall(text):
            if "may grow at its end" in comment.replace("\n// ", " ") or (
                    all_grow and f"DIO_API const {name} *" in text):
                names.add(name)
    return names


def describe_struct(node: Node, growing: set[str]) -> Iterator[tuple[str, str]]:
    name, fields = node["name"], members(node, "FieldDecl")
    grows = name in growing or type_of(fields[0]) == "DioOptionsHeader"
    yield f"struct {name}", f"{GROWS if grows else FIXED}, {{sizeof({name})}} bytes"
    for field in fields:
        if "name" not in field or field.get("isBitfield") or "unnamed" in type_of(field):
            raise Unreadable(f"{name} has a bit-field or an unnamed member or type, which cannot be bound")
        yield f"field {name}.{field['name']}", f"{type_of(field)} at {{offsetof({name}, {field['name']})}}"


def describe(node: Node, growing: set[str]) -> Iterator[tuple[str, str]]:
    kind, name = node["kind"], node.get("name", "")
    if kind == "EnumDecl":
        for value in members(node, "EnumConstantDecl"):
            if PUBLIC.match(name or value["name"]):
                yield f"value {value['name']}", f"{{{value['name']}}}" + (name and f" in {name}")
    elif not PUBLIC.match(name):
        return
    elif kind == "FunctionDecl":
        yield f"{'inline' if node.get('inline') else 'function'} {name}", type_of(node)
    elif kind == "TypedefDecl":
        yield f"type {name}", type_of(node)
    elif kind == "RecordDecl":
        if node.get("completeDefinition"):
            yield from describe_struct(node, growing)
    else:
        raise Unreadable(f"{name} is a {kind}; teach {__file__} to list one")


def work_out_numbers(folder: Path, entries: dict[str, str]) -> dict[str, str]:
    expressions = [expression for text in entries.values() for expression in NUMBER.findall(text)]
    prints = "".join(f'printf("%lld\\n", (long long){expression});\n' for expression in expressions)
    with tempfile.TemporaryDirectory() as scratch:
        source = f"#include <stddef.h>\n#include <stdio.h>\nint main(void) {{\n{prints}}}\n"
        clang(folder, source, "-xc", "-o", f"{scratch}/probe")
        numbers = iter(subprocess.check_output([f"{scratch}/probe"], text=True).split())
    return {key: NUMBER.sub(lambda _: next(numbers), text) for key, text in entries.items()}


def macros(folder: Path, language: str) -> dict[str, str]:
    found = re.findall(r"^#define (DIO_\w+)(.*)$", clang(folder, "", f"-x{language}", "-E", "-dM"), re.M)
    return {name: body.strip() or "(empty)" for name, body in sorted(found)}


def list_headers(folder: Path) -> dict[str, str]:
    tree = json.loads(clang(folder, "", "-xc", "-std=c11", "-fsyntax-only", "-Xclang", "-ast-dump=json"))
    growing = said_to_grow(folder)
    entries = work_out_numbers(folder, dict(entry for node in tree["inner"]
                                            for entry in describe(node, growing)))
    in_c = macros(folder, "c")
    entries |= {f"macro {name}": body for name, body in in_c.items()}
    entries |= {f"macro {name} in C++": body for name, body in macros(folder, "c++").items()
                if body != in_c.get(name)}
    return entries | {f"header {header.name}": "" for header in folder.glob("*.h")}
