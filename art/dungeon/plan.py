"""Turns a plan drawn in letters into a torch-lit map.

'#' is a wall, with 't' a torch and 'b' a banner on its face; '|' is the left half of a carpet, and 'O' the
top left of a pool. PROPS has the rest.
"""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import NamedTuple

import props
import stonework
from relief import Relief, shifted
from stonework import SIZE
from tiled import Tileset, Value, object_layer, properties, solid, write_xml

FIRST_PROP = 257


class Prop(NamedTuple):
    name: str
    relief: Relief
    details: str = ""


NO_SHADOW = properties(castShadows=False)
# A shadow starts behind the whole of a shape, so those that cast one cover all of their picture.
PROPS = {
    "I": Prop("pillar", props.pillar, solid(1, 0, 14, 32)),
    "B": Prop("barrel", props.BARREL, solid(2, 18, 12, 14, "<ellipse/>")),
    "X": Prop("crate", props.CRATE, solid(1, 18, 14, 14)),
    "C": Prop("chest", props.CHEST, solid(1, 21, 14, 11)),
    "S": Prop("sword", props.sword, properties(castShadows=False, shininess=20) + solid(0, 24, 16, 8)),
    "*": Prop("crystals", props.CRYSTALS, NO_SHADOW + solid(2, 27, 12, 5)),
    "$": Prop("coins", props.COINS),
    "%": Prop("bones", props.BONES),
    "t": Prop("sconce", props.SCONCE),
}


class Plan:
    def __init__(self, letters: str, stone: Tileset, things: Tileset) -> None:
        self.rows = letters.split()
        self.width, self.height = len(self.rows[0]), len(self.rows)
        assert all(len(row) == self.width for row in self.rows), "the plan is not a rectangle"
        self.stone, self.things = stone, things
        self.object_ids = count(1)

    def at(self, x: int, y: int) -> str:
        return self.rows[y][x] if 0 <= x < self.width and 0 <= y < self.height else "#"

    def cells(self, letters: str) -> list[tuple[int, int]]:
        return [(x, y) for y in range(self.height) for x in range(self.width) if self.at(x, y) in letters]

    def is_wall(self, x: int, y: int) -> bool:
        return self.at(x, y) in "#tb"

    def is_top(self, x: int, y: int) -> bool:
        return all(self.is_wall(x, y + down) for down in range(3))

    def part(self, relief: Relief, column: int, row: int, details: str = "") -> int:
        tile = shifted(relief, column * SIZE, row * SIZE)
        return self.stone.gid((relief, column, row), tile, details=details)

    def floor_gid(self, x: int, y: int) -> int:
        for left, top in self.cells("O"):
            if 0 <= x - left < 3 and 0 <= y - top < 3:
                frames = [shifted(stonework.pool(i / 4), (x - left) * SIZE, (y - top) * SIZE)
                          for i in range(4)]
                return self.stone.gid(("pool", x - left, y - top), *frames)
        if "|" in (self.at(x, y), self.at(x - 1, y)):
            return self.part(stonework.carpet, int(self.at(x, y) != "|"), y % 4)
        return 0 if self.is_wall(x, y) else self.part(stonework.flagstones, x % 4, y % 4)

    def grime_gid(self, x: int, y: int) -> int:
        sides = self.is_wall(x, y - 1), self.is_wall(x - 1, y), self.is_wall(x + 1, y)
        return self.stone.gid(sides, stonework.grime(*sides)) if any(sides) and not self.is_wall(x, y) else 0

    def wall_gid(self, x: int, y: int) -> int:
        box = solid(0, 0, SIZE, SIZE)
        if self.is_top(x, y):
            lower = {(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1) if not self.is_top(x + i, y + j)}
            sides = frozenset((i, j) for i, j in lower if i * j == 0 or not {(i, 0), (0, j)} & lower)
            return self.stone.gid(sides, stonework.wall_top(sides), details=box)
        if not self.is_wall(x, y):
            return 0
        row = 0 if self.is_wall(x, y + 1) else 1
        if self.at(x, y + 1 - row) == "b":
            return self.part(stonework.banner, 0, row, box)
        return self.part(stonework.bricks, x % 4, row, box)

    def tile_layer(self, name: str, gid_at: Callable[[int, int], int], inside: str = "") -> list[str]:
        rows = (",".join(str(gid_at(x, y)) for x in range(self.width)) for y in range(self.height))
        return [f' <layer name="{name}" width="{self.width}" height="{self.height}">{inside}',
                '  <data encoding="csv">', ",\n".join(rows), "</data>", " </layer>"]

    def tile_layers(self) -> list[str]:
        return [*self.tile_layer("floor", self.floor_gid), *self.tile_layer("grime", self.grime_gid),
                *self.tile_layer("walls", self.wall_gid)]

    def element(self, inside: str = "", **attributes: str | int) -> str:
        text = " ".join(f'{name}="{value}"' for name, value in attributes.items())
        return f'  <object id="{next(self.object_ids)}" {text}' + (f">{inside}</object>" if inside else "/>")

    def feet(self, letters: str) -> list[tuple[int, int]]:
        """The middles of the cells' bottom edges; a torch hangs higher."""
        return [(x * SIZE + (0 if self.at(x, y) == "S" else SIZE // 2),
                 (y + 1) * SIZE - 8 * (self.at(x, y) == "t")) for x, y in self.cells(letters)]

    def standing(self, name: str, gid: int, x: int, y: int, inside: str = "") -> str:
        return self.element(inside, name=name, gid=gid, x=x, y=y, width=props.WIDTH, height=props.HEIGHT)

    def prop_objects(self) -> list[str]:
        return [self.standing(prop.name, self.things.gid(letter, prop.relief, details=prop.details), x, y,
                              properties(selfLit=True) if letter == "*" else "")
                for letter, prop in PROPS.items() for x, y in self.feet(letter)]

    def flame_layer(self) -> list[str]:
        gid = self.things.gid("flame", *(props.flame(i / 4) for i in range(4)))
        flames = [self.standing("flame", gid, x, y - 7) for x, y in self.feet("t")]
        return object_layer("flames", flames, properties(selfLit=True))

    def light(self, name: str, x: int, y: int, radius: int, **options: Value) -> str:
        return self.element(properties(softness=1, **options) + "<ellipse/>", name=name, type="Light2d",
                            x=x - radius, y=y - radius, width=2 * radius, height=2 * radius)

    def lamp(self, name: str, x: int, y: int, radius: int, colour: str, intensity: float, flicker: float,
             foot: int) -> list[str]:
        """A wide light that shades from over the floor, `foot` pixels down, and a small one that glows."""
        return [self.light(name, x, y + foot, radius, color=colour, intensity=intensity, height=30,
                           flicker=flicker, illuminationOnly=True, castShadows=True),
                self.light(f"{name} glow", x, y, radius // 5, color=colour, intensity=0.3,
                           flicker=2 * flicker)]

    def light_objects(self) -> list[str]:
        lamps = [*(self.lamp("torch", x, y - 11, 130, "#ffff9440", 2.0, 0.2, 25) for x, y in self.feet("t")),
                 *(self.lamp("crystal", x, y - 6, 90, "#ff48a8ff", 1.2, 0, 4) for x, y in self.feet("*"))]
        return [line for lines in lamps for line in lines]

    def write(self, path: Path, layers: list[str]) -> None:
        """Writes the tilesets too, beside the map."""
        write_xml(path, [
            f'<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{self.width}" '
            f'height="{self.height}" tilewidth="{SIZE}" tileheight="{SIZE}" '
            f'nextobjectid="{next(self.object_ids)}">',
            " " + properties(ambientLight="#a8060818", ambientLightingColor="#ff58608c"),
            self.stone.write(path.parent), self.things.write(path.parent, ' objectalignment="bottom"'),
            *layers, "</map>"])
