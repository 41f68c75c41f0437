"""Writes the dungeon, a torch-lit level for Tiled, beside this file:

    PYTHONPATH=art python3 art/dungeon/rooms.py
"""

from pathlib import Path

import props
from plan import FIRST_PROP, Plan
from relief import save_sheet
from stonework import SIZE
from tiled import Tileset, object_layer

FOLDER = Path(__file__).parent

# '@' is the hero, and plan.py has the other letters.
LEVEL = """
########################################
########################################
###########t##b####b##t#################
##########B............X#####t######t###
##########.............X###BB.......$C$#
#*.....*##..I........I..###X..........$#
#..O....##.......S......###............#
#.......##......|.......###..I...I.....#
#...............|.@....................#
#...........I...|....I.................#
#.*...%.##......|.......###.%.........B#
#......*##......|.......###B.........XB#
####..####%.....|......B######..########
####..##########|.############..########
####..##########|.############..########
####..######t###|.###t########..###t####
##..............|.....................##
##B....%........|....................X##
########..##########..########..########
########..##########..########..########
######t#..##########..#t######..########
####X........###*........%###......*.$##
####BB....%..###.*.......B###%......$C##
########################################
"""
PATROLS = (((25, 9), (36, 9)), ((27, 16), (8, 16)), ((5, 16), (5, 10)))  # between two cells each


def write_map() -> None:
    plan = Plan(LEVEL, Tileset("stone", 1, SIZE), Tileset("props", FIRST_PROP, props.HEIGHT))
    things = plan.prop_objects()
    things += [plan.element("<point/>", name="hero", type="hero", x=x, y=y) for x, y in plan.feet("@")]
    for (x, y), (to_x, to_y) in PATROLS:
        line = f'<polyline points="0,0 {(to_x - x) * SIZE},{(to_y - y) * SIZE}"/>'
        things.append(plan.element(line, type="patrol", x=x * SIZE, y=y * SIZE + 14))
    plan.write(FOLDER / "dungeon.tmx", [*plan.tile_layers(), *object_layer("things", things),
                                        *plan.flame_layer(), *object_layer("lights", plan.light_objects())])


def write_figures() -> None:
    """A row each for the hero, a skeleton, a flame and a wisp."""
    frames = [*props.walking(props.HERO, "W"), *props.walking(props.SKELETON, "b"),
              *(props.flame(i / 4) for i in range(4)), props.WISP]
    save_sheet(FOLDER / "figures.png", frames, 4, props.WIDTH, props.HEIGHT)


if __name__ == "__main__":
    write_map()
    write_figures()
