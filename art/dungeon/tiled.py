"""Tiled's XML, and tilesets that gather their tiles as a map asks for them."""

from pathlib import Path

from relief import Relief, save_sheet
from stonework import SIZE

COLUMNS = 16

Value = str | float | bool


def properties(**values: Value) -> str:
    def one(name: str, value: Value) -> str:
        text = str(value).lower() if isinstance(value, bool) else str(value)
        text_kind = "color" if text.startswith("#") else "file" if "." in text else "string"
        kind = {bool: "bool", str: text_kind}.get(type(value), "float")
        return f'<property name="{name}" type="{kind}" value="{text}"/>'

    return f"<properties>{''.join(one(*item) for item in values.items())}</properties>"


def solid(x: int, y: int, width: int, height: int, shape: str = "") -> str:
    return (f'<objectgroup><object id="1" x="{x}" y="{y}" width="{width}" height="{height}">{shape}</object>'
            "</objectgroup>")


def animation(frames: range, milliseconds: int) -> str:
    return "<animation>" + "".join(f'<frame tileid="{i}" duration="{milliseconds}"/>' for i in frames) \
        + "</animation>"


class Tileset:
    def __init__(self, name: str, first_gid: int, height: int) -> None:
        self.name, self.first_gid, self.height = name, first_gid, height
        self.gids: dict[object, int] = {}
        self.cells: list[Relief] = []
        self.tiles: list[str] = []

    def gid(self, key: object, *frames: Relief, details: str = "") -> int:
        """Adds the tile, unless it has one with this key."""
        if key not in self.gids:
            index = len(self.cells)
            self.gids[key] = self.first_gid + index
            self.cells += frames
            details += animation(range(index, len(self.cells)), 120) if len(frames) > 1 else ""
            self.tiles += [f' <tile id="{index}">{details}</tile>'] if details else []
        return self.gids[key]

    def write(self, folder: Path, attributes: str = "") -> str:
        width, height = save_sheet(folder / f"{self.name}.png", self.cells, COLUMNS, SIZE, self.height)
        write_xml(folder / f"{self.name}.tsx", [
            f'<tileset version="1.8" name="{self.name}" tilewidth="{SIZE}" tileheight="{self.height}" '
            f'tilecount="{height // self.height * COLUMNS}" columns="{COLUMNS}"{attributes}>',
            " " + properties(normalMap=f"{self.name}_normals.png", shininess=14),
            f' <image source="{self.name}.png" width="{width}" height="{height}"/>',
            *self.tiles, "</tileset>"])
        return f' <tileset firstgid="{self.first_gid}" source="{self.name}.tsx"/>'


def object_layer(name: str, objects: list[str], inside: str = "") -> list[str]:
    return [f' <objectgroup name="{name}">{inside}', *objects, " </objectgroup>"]


def write_xml(path: Path, lines: list[str]) -> None:
    path.write_text("\n".join(['<?xml version="1.0" encoding="UTF-8"?>', *lines, ""]))
