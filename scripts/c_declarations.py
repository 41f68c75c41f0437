"""Read the types and functions that the public headers declare."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from check_exports import COMMENT, declared_functions

DIRECTIVE = re.compile(r"^[ \t]*#.*$", re.MULTILINE)
ENUM = re.compile(r"typedef enum \w+ \{([^}]*)\} (\w+);")
STRUCT = re.compile(r"typedef struct \w+ \{([^}]*)\} (\w+);")
OPAQUE = re.compile(r"typedef struct \w+ (\w+);")
CALLBACK = re.compile(r"typedef \w+ \(\*(\w+)\)\(")
CALLBACK_MEMBER = re.compile(r"\w+ \(\*(\w+)\)\(.*")
MAKER = re.compile(r"static inline (\w+) (dio_\w+)\(void\)")
FUNCTION = re.compile(r"DIO_API ([^;(]*?) ?\b(dio_\w+)\( ?([^;]*)\);")
BASE = re.compile(r"((?:const )?\w+) ?(.*)")
DECLARATOR = re.compile(r"((?:\* ?(?:const )?)*)(\w+)(?:\[(\w+)\])?")
UNNAMED_CALLBACK = "callback"


class Unreadable(Exception):
    pass


@dataclass(frozen=True)
class Variable:
    type: str  # such as "const DioVec2 *"
    name: str
    length: str = "1"  # of an array


@dataclass(frozen=True)
class Function:
    name: str
    result: str
    parameters: list[Variable]


@dataclass
class Api:
    functions: list[Function] = field(default_factory=list)
    structs: dict[str, list[Variable]] = field(default_factory=dict)
    enums: dict[str, int] = field(default_factory=dict)  # with the highest value of each
    makers: dict[str, str] = field(default_factory=dict)  # the function that fills an options struct
    opaque: set[str] = field(default_factory=set)
    callbacks: set[str] = field(default_factory=set)


def read_variables(declaration: str) -> list[Variable]:
    if callback := CALLBACK_MEMBER.fullmatch(declaration):
        return [Variable(UNNAMED_CALLBACK, callback[1])]
    base = BASE.fullmatch(declaration.replace("struct ", ""))
    variables = []
    for text in base[2].split(",") if base else [""]:
        declarator = DECLARATOR.fullmatch(text.strip())
        if not base or not declarator:
            raise Unreadable(f"cannot read `{declaration}`; teach read_variables in {__file__} its form")
        variables.append(Variable(f"{base[1]} {declarator[1]}".strip(), declarator[2], declarator[3] or "1"))
    return variables


def read_list(text: str, separator: str) -> list[Variable]:
    parts = (part.strip() for part in text.split(separator))
    return [variable for part in parts if part not in ("", "void") for variable in read_variables(part)]


def highest_value(body: str) -> int:
    values: dict[str, int] = {}
    value = -1
    for item in filter(str.strip, body.split(",")):
        name, _, given = (part.strip() for part in item.partition("="))
        value = value + 1 if not given else values[given] if given in values else int(given, 0)
        values[name] = value
    return max(values.values())


def read_api(folder: Path) -> Api:
    headers = "\n".join(header.read_text("utf-8") for header in sorted(folder.rglob("*.h")))
    code = " ".join(DIRECTIVE.sub("", COMMENT.sub("", headers)).split())
    api = Api(opaque=set(OPAQUE.findall(code)), callbacks={UNNAMED_CALLBACK, *CALLBACK.findall(code)})
    api.enums = {name: highest_value(body) for body, name in ENUM.findall(code)}
    api.structs = {name: read_list(body, ";") for body, name in STRUCT.findall(code)}
    api.makers = dict(reversed(MAKER.findall(code)))
    api.functions = [Function(name, result, read_list(parameters, ","))
                     for result, name, parameters in FUNCTION.findall(code)]
    for name in sorted(declared_functions(folder) - {function.name for function in api.functions}):
        raise Unreadable(f"cannot read {name}; declare it with DIO_API, or teach {__file__} its form")
    return api
