"""Build Ember's island, hero and bird into examples/ember/assets/island/.

From the repository root, with Blender 3.4:

    blender -b --factory-startup --python-exit-code 1 -P art/ember/island/export.py
"""

import random
import sys
from pathlib import Path

import bpy

SOURCES = Path(__file__).resolve().parent
ART = SOURCES.parents[1]
PRODUCTS = ART.parent / "examples/ember/assets/island"
SEED = 3


def start(name: str) -> None:
    import palette

    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.name = name
    palette.material.cache_clear()


def save(name: str, flat: bool) -> None:
    bpy.ops.export_scene.gltf(
        filepath=str(PRODUCTS / name),
        export_format="GLB",
        export_texcoords=False,
        export_normals=not flat,  # glTF shades a mesh without normals flat.
        export_extras=True,
        export_force_sampling=False,
        export_frame_range=False,
    )


def main() -> None:
    # Blender does not put a script's directory on the module path.
    sys.path[:0] = [str(SOURCES), str(ART / "island"), str(ART / "effects")]
    sys.dont_write_bytecode = True
    import bearer
    import bearer_moves
    import firebird
    import greenery
    import land
    import landmarks

    start("Island")
    land.build(random.Random(SEED))
    landmarks.build(random.Random(SEED))
    greenery.build(random.Random(SEED))
    save("island.glb", flat=True)

    start("Hero")
    bearer_moves.build(bearer.build())
    save("hero.glb", flat=False)

    firebird.build().save(PRODUCTS / "bird.glb", "Fly", 0.45)


if __name__ == "__main__":
    main()
