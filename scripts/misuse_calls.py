#!/usr/bin/python3
"""Write, in C, a valid call of every public function and the layout of its arguments.

    misuse_calls.py HEADER_FOLDER RULES OUTPUT

tests/misuse spoils those arguments one at a time. The top of its calls.txt explains the rules.
"""

import re
import sys
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from c_declarations import Api, Function, Unreadable, Variable, read_api

PLAIN_KINDS = {
    "bool": "INERT", "char": "INERT", "uint8_t": "INERT", "void *": "INERT",
    "float": "FLOAT", "double": "DOUBLE", "int32_t": "INT", "size_t": "SIZE",
    "uint16_t": "BITS", "uint32_t": "BITS", "uint64_t": "BITS", "int64_t": "BITS",
    "const char *": "TEXT", "const void *": "INPUT", "DioError *": "ERROR",
    "DioOptionsHeader": "HEADER", "DioId": "ID",
}
HANDLES = {
    "DioNode": "NODE", "DioAsset": "ASSET", "DioMaterial": "MATERIAL", "DioVoice": "VOICE",
    "DioTimer": "TIMER", "DioTween": "TWEEN", "DioSubscription": "SUBSCRIPTION", "DioRegion": "REGION",
}
LENT = {"DioReferences"}  # structs that only the library makes
FAULTS = {"null", "gone", "kind", "nan", "infinite", "range"}
RULE = re.compile(r"(before|after|result):\s*(.*)|(.+?)\s+(=|takes)\s+(.*)")


@dataclass
class Rule:
    line: int
    functions: list[str]
    verb: str
    subjects: list[str]
    text: str
    used: bool = False


def split(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def read_rules(path: Path) -> list[Rule]:
    text = re.sub(r"(?m)^#.*", "", path.read_text("utf-8"))
    rules: list[Rule] = []
    functions: list[str] = []
    for entry in re.finditer(r"(?m)^\S.*(?:\n .*)*", text):  # an indented line goes on from the last
        line, words = text.count("\n", 0, entry.start()) + 1, " ".join(entry[0].split())
        if words.startswith("["):
            functions = ["dio_" + name for name in split(words.strip("[]"))]
        elif (rule := RULE.fullmatch(words)) and (rule[4] != "takes" or set(split(rule[5])) <= FAULTS):
            rules.append(Rule(line, functions, rule[1] or rule[4], split(rule[3] or ""), rule[2] or rule[5]))
        else:
            raise Unreadable(f"{path}:{line}: this is no rule; the top of the file lists them")
    return rules


class Writer:
    def __init__(self, api: Api, rules_path: Path) -> None:
        self.api, self.rules_path, self.rules = api, rules_path, read_rules(rules_path)
        self.layouts: dict[str, str] = {}
        self.code = ['#include "misuse/api.h"', '#include "misuse/playground.h"', "#include <string.h>"]

    def members(self, owner: str, variables: list[Variable], name: str) -> str:
        items = [f'{{"{v.name}", offsetof({owner}, {v.name}), {v.length}, {self.layout(v.type)}}}'
                 for v in variables]
        self.code.append(f"static const Member {name}[] = {{{', '.join(items)}}};")
        return f".members = {name}, .member_count = {len(items)}"

    def describe(self, type: str, name: str) -> str:
        api, target = self.api, type.removesuffix("*").replace("const ", "", 1).strip().removesuffix("const")
        if type in PLAIN_KINDS:
            return f"KIND_{PLAIN_KINDS[type]}"
        if type in HANDLES:
            return f"KIND_HANDLE, .handle = {HANDLES[type]}_HANDLE"
        if type in api.enums:
            return f"KIND_ENUM, .last = {api.enums[type]}"
        if type in api.callbacks:
            return "KIND_CALLBACK"
        if type.endswith("*") and target in api.opaque | LENT:
            return "KIND_OBJECT" + ("" if type.startswith("const") else ", .may_change = true")
        if type.endswith("*"):
            inner = self.layout("const char *" if target == "char *" else target)
            return f"KIND_{'INPUT' if type.startswith('const') else 'OUTPUT'}, .target = {inner}"
        if api.structs.get(type) == [Variable("uint64_t", "id")]:
            raise Unreadable(f"{type} is a new handle; add it to HANDLES in {__file__}, and to HandleKind "
                             "and make_handles in tests/misuse")
        if type in api.structs:
            return f"KIND_STRUCT, {self.members(type, api.structs[type], name + '_members')}"
        raise Unreadable(f"the type `{type}` is new; add it to PLAIN_KINDS in {__file__}")

    def layout(self, type: str) -> str:
        if type not in self.layouts:
            name = self.layouts[type] = "type_" + type.replace("*", "pointer").replace(" ", "_")
            size = "void *" if type in self.api.callbacks else type
            self.code.append(f"static const CType {name} = {{.size = sizeof({size}), "
                             f".kind = {self.describe(type, name)}}};")
        return "&" + self.layouts[type]

    def rules_for(self, function: Function, verb: str) -> list[Rule]:
        return [rule for rule in self.rules
                if rule.verb == verb and any(fnmatchcase(function.name, name) for name in rule.functions)]

    def last_text(self, rules: list[Rule]) -> str:
        if rules:
            rules[-1].used = True
        return rules[-1].text if rules else ""

    def valid_values(self, function: Function, parameter: Variable) -> list[str]:
        plain = parameter.type.replace("const ", "")
        names = {parameter.name, plain, f"{plain} {parameter.name}".replace("* ", "*")}
        if text := self.last_text([r for r in self.rules_for(function, "=") if names & set(r.subjects)]):
            return text.split(" or ")
        target = plain.removesuffix(" *")
        if target in self.api.makers and target != plain:
            return [f"({target}[]){{{self.api.makers[target]}()}}"]
        if parameter.type == f"{target} *" and target not in self.api.opaque:
            return [f"({target}[ROOM]){{0}}"]
        raise Unreadable(f"{function.name} has no valid `{parameter.name}`; add to {self.rules_path}:\n"
                         f"[{function.name.removeprefix('dio_')}]\n{parameter.name} = <a {parameter.type}>")

    def excuses(self, function: Function) -> str:
        items = []
        for rule in self.rules_for(function, "takes"):
            faults = " | ".join(f"FAULT_{fault.upper()}" for fault in split(rule.text))
            for subject in rule.subjects:
                if any(fnmatchcase(p.name, subject.split(".")[0]) for p in function.parameters):
                    rule.used = True
                    items.append(f'{{"{subject}", {faults}}}')
        return f"(const Excuse[]){{{''.join(item + ', ' for item in items)}{{0}}}}"

    def function(self, function: Function) -> str:
        name, parameters = function.name, function.parameters
        values = [self.valid_values(function, parameter) for parameter in parameters]
        layout = ".members = NULL"
        lines = [self.last_text(self.rules_for(function, "before"))]
        if parameters:
            self.code.append(f"typedef struct {{{' '.join(f'{p.type} {p.name};' for p in parameters)}}} "
                             f"Of_{name};")
            layout = self.members(f"Of_{name}", parameters, f"parameters_of_{name}")
            chosen = ("".join(f"form == {i} ? {value} : " for i, value in enumerate(each) if i) + each[0]
                      for each in values)
            lines.append(f"Of_{name} a = {{{', '.join(chosen)}}};")
        lines.append(f"trial_spoil(trial, {'&a' if parameters else 'NULL'});")
        call = f"{name}({', '.join('a.' + p.name for p in parameters)});"
        result = "NULL"
        if function.result == "void":
            lines += [call, "trial_judge(trial, NULL, true);"]
        else:
            is_pointer = function.result.endswith("*") and function.result != "const char *"
            result = self.layout("const void *" if is_pointer else function.result)
            wanted = self.last_text(self.rules_for(function, "result")) or "!trial_is_blank(trial, &result)"
            lines += [f"{function.result} result = {call}", f"trial_judge(trial, &result, {wanted});"]
        lines.append(self.last_text(self.rules_for(function, "after")))
        self.code.append(f"static void call_{name}(Trial *trial, Playground *w, int form) {{\n    "
                         + "\n    ".join(filter(None, ["(void)w, (void)form;", *lines])) + "\n}")
        return (f'{{"{name}", call_{name}, {max(map(len, values), default=1)}, '
                f"{{.kind = KIND_STRUCT, {layout}}}, {result}, {self.excuses(function)}}}")

    def probe(self, function: Function) -> str | None:
        """A getter of numbers that needs only the app, or the app and a node."""
        types = [parameter.type for parameter in function.parameters]
        if types not in (["const DioApp *"], ["const DioApp *", "DioNode"]):
            return None
        if not self.has_floats(function.result):
            return None
        arguments = "app, node" if len(types) == 2 else "app"
        self.code.append(f"static bool probe_{function.name}(const DioApp *app, DioNode node) {{\n"
                         f"    (void)node;\n"
                         f"    {function.result} result = {function.name}({arguments});\n"
                         f"    return type_is_finite({self.layout(function.result)}, &result);\n}}")
        return f'{{"{function.name}", probe_{function.name}}}'

    def has_floats(self, type: str) -> bool:
        return type in ("float", "double") or any(self.has_floats(member.type)
                                                  for member in self.api.structs.get(type, []))

    def write(self) -> str:
        functions = [self.function(function) for function in self.api.functions]
        probes = filter(None, [self.probe(function) for function in self.api.functions])
        self.check_rules()
        for type, name, items in (("Function", "api_functions", functions), ("Probe", "api_probes", probes)):
            self.code.append(f"const {type} {name}[] = {{\n" + ",\n".join([*items, "{0}"]) + "};")
        return "\n".join(self.code) + "\n"

    def check_rules(self) -> None:
        for rule in self.rules:
            place = f"{self.rules_path}:{rule.line}"
            if not rule.used:
                raise Unreadable(f"{place}: no call uses this rule; remove it")
            for name in rule.functions:
                if not any(fnmatchcase(function.name, name) for function in self.api.functions):
                    raise Unreadable(f"{place}: there is no {name}; take it out of the heading")


def main(arguments: list[str]) -> int:
    if len(arguments) != 3:
        print(__doc__, file=sys.stderr)
        return 2
    try:
        code = Writer(read_api(Path(arguments[0])), Path(arguments[1])).write()
    except Unreadable as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    Path(arguments[2]).write_text(code, "utf-8")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
