"""Find the note codes that the library can give."""

import re
from pathlib import Path

STRING = r'"(?:[^"\\\n]|\\.)*"'
TOKEN = re.compile(rf"//[^\n]*|/\*.*?\*/|{STRING}|'(?:[^'\\]|\\.)+'|\w+|\S", re.DOTALL)
TAKES_A_CODE = re.compile(r"(\w+)\(([^()]*)const char \*code\b")
HYPHENATED = r"[a-z][a-z0-9]*(?:-[a-z0-9]+)+"

# A code may pass through a variable, so every hyphenated word is taken for one, except these.
NOT_CODES = {"diorama-input", "left-down", "left-up", "metallic-roughness", "preserve-aspect-fit",
             "pxr-usdc", "right-down", "right-up", "sans-serif"}


def read_sources(folder: Path) -> list[str]:
    return [path.read_text("utf-8") for path in sorted(folder.rglob("*"))
            if path.suffix in (".c", ".cpp", ".h")]


def words_in_argument(tokens: list[str], start: int, position: int) -> set[str]:
    """The one-word strings in an argument of the call whose bracket is at `start`."""
    words, depth = set(), 0
    for index in range(start, len(tokens)):
        token = tokens[index]
        depth += (token in "([{") - (token in ")]}")
        if depth == 0:
            break
        position -= depth == 1 and token == ","
        if position == 0 and depth == 1 and re.fullmatch(r'"\w+"', token):
            words.add(token[1:-1])
    return words


def find_codes(folder: Path) -> set[str]:
    sources = read_sources(folder)
    positions = {name: before.count(",") for text in sources for name, before in TAKES_A_CODE.findall(text)}
    codes: set[str] = set()
    for text in sources:
        tokens = TOKEN.findall(text)
        for index, token in enumerate(tokens[:-2]):
            if token[0] == '"':
                codes.update(re.findall(rf'^"({HYPHENATED})"$', token))
                codes.update(re.findall(rf'[" ]\[({HYPHENATED})\]"$', token))
            elif token in positions and tokens[index + 1] == "(":
                codes |= words_in_argument(tokens, index + 1, positions[token])
            elif token == "DioNote" and tokens[index + 1:index + 3] == [")", "{"]:
                codes |= words_in_argument(tokens, index + 2, 0)
    return codes - NOT_CODES
