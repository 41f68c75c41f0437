"""The dungeon, as a Tiled map."""

from pathlib import Path

import props
from pixels import noise
from plan import FIRST_PROP, Plan
from relief import Texel, shade
from stonework import SIZE
from tiled import Tileset, object_layer, properties

# '=' are the stairs, and 'G' the left half of the gate. CLASSES has the game's objects, and
# art/dungeon/plan.py the other letters.
LEVEL = """
######################==######################
######################==######################
######################==######################
######################==######################
#################b#t##G=##t#b#######t#b#b#t###
###############Bp.....|......pX####p.......p##
###############p......|.......B####....K....##
#*.c..*########..I....|.....I..####.I.....I.##
#.c.....c.*####.......|........####..z...z..##
#...O.....p####....z..|...z....####....s....##
#.c.........c.c.c.....|........####.........##
#........s.......I....|.....I..####.I.....I.##
#*.h..........%.......|........####%...c...B##
#pp...c.c.*####p......|......pp####pp..c..XB##
####..################|.##############^^^#####
####..################|.##############...#####
####c.################|.##############.c.#####
####c.################|.##############...#####
##t#c.##t#############|.#######t###t##^^^##t##
#p.p.....pX########t##|.##t###p..............#
#B...s.....########.p.|..p.###..I.......I..h.#
#.......c.^.^.c.......|.....c.c.....s........#
#p......c.^.^.c.......|.....c.c..............#
#C$.%.....p########...@....###B..z..%....z.pp#
###################pp....pX###################
##############################################
##############################################
"""
CLASSES = {"@": "fox", "s": "skeleton", "z": "bones", "K": "key", "c": "coin", "h": "heart", "p": "pot"}


def stairs(x: int, y: int) -> Texel:
    step = y % 8
    tone = (0.55 if step > 4 else 1.1 if step == 4 else 0.95) + 0.06 * noise(x // 3, y // 2)
    return Texel(shade(0xC8B8A0FF, tone), -0.6 * max(step - 4, 0), 0.1)


class Vault(Plan):
    def floor_gid(self, x: int, y: int) -> int:
        return self.part(stairs, x % 2, 0) if self.at(x, y) in "=G" else super().floor_gid(x, y)

    def minimap_gid(self, x: int, y: int) -> int:
        return 0 if self.is_wall(x, y) else self.stone.gid("minimap", lambda x, y: Texel(0x58608CFF))

    def point(self, kind: str, x: int, y: int, inside: str = "") -> str:
        return self.element(inside + "<point/>", name=kind.title(), type=kind, x=x, y=y)

    def game_objects(self) -> list[str]:
        return [self.point(kind, x + 8 * (letter == "@"), y - 3)
                for letter, kind in CLASSES.items() for x, y in self.feet(letter)]

    def spike_objects(self) -> list[str]:
        """The second line of each pair springs half a beat after the first."""
        return [self.point("spikes", x, y - 4, properties(phase=0.5 * (y < 256 or 192 < x < 208)))
                for x, y in self.feet("^")]

    def way_out(self) -> list[str]:
        (x, y), = self.feet("G")
        trigger = properties(to="../island/island.dioscene", spawn="Start", solid="marked",
                             color="#fffff4dc", duration=600, collisionMask=2)
        return [self.point("gate", x + 8, y),
                self.element(trigger, name="Daylight", type="Trigger", x=x - 8, y=0, width=32, height=30)]

    def daylight(self) -> list[str]:
        (x, y), = self.feet("G")
        return [self.light("daylight", x + 8, 8, 170, color="#ffffe8b0", intensity=1.8, height=50,
                           illuminationOnly=True, castShadows=True),
                self.light("daylight glow", x + 8, 0, 72, color="#ffffd890", intensity=0.6)]


def write_map(folder: Path) -> None:
    level = Vault(LEVEL, Tileset("stone", 1, SIZE), Tileset("props", FIRST_PROP, props.HEIGHT))
    level.write(folder / "dungeon.tmx", [
        *level.tile_layer("minimap", level.minimap_gid, properties(selfLit=True)), *level.tile_layers(),
        *object_layer("traps", level.spike_objects()),
        *object_layer("things", level.prop_objects() + level.game_objects() + level.way_out()),
        *level.flame_layer(), *object_layer("lights", level.light_objects() + level.daylight())])
