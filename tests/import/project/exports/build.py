"""Exports one small scene three times, with an artist's edits in between.

    blender --background --factory-startup --python build.py

The tests use the .glb files beside this script, and do not need Blender.
"""

from pathlib import Path

import bpy


def material(name, color):
    made = bpy.data.materials.new(name)
    made.use_nodes = True
    shader = made.node_tree.nodes["Principled BSDF"]
    shader.inputs["Base Color"].default_value = (*color, 1)
    shader.inputs["Metallic"].default_value = 0.7
    return made


def rust(paint, level):
    image = bpy.data.images.new("Rust", 2, 2)
    image.pixels = [level, 0.2, 0.1, 1] * 4
    image.pack()
    texture = paint.node_tree.nodes.new("ShaderNodeTexImage")
    texture.image = image
    shader = paint.node_tree.nodes["Principled BSDF"]
    paint.node_tree.links.new(texture.outputs["Color"], shader.inputs["Base Color"])
    return image


def spike(name, height, paint):
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata([(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, height)], [],
                     [(0, 2, 1), (0, 1, 3), (1, 2, 3), (2, 0, 3)])
    mesh.uv_layers.new()
    mesh.materials.append(paint)
    return mesh


def place(name, mesh, location, parent=None):
    thing = bpy.data.objects.new(name, mesh)
    thing.location = location
    thing.parent = parent
    bpy.context.scene.collection.objects.link(thing)
    return thing


def animate(thing, name, rise):
    start = thing.location.copy()
    thing.keyframe_insert("location", frame=0)
    thing.location.z += rise
    thing.keyframe_insert("location", frame=4)
    thing.location = start
    thing.animation_data.action.name = name
    return thing.animation_data.action


def swap_names(a, b):
    first, second = a.name, b.name
    a.name = "swapping"
    b.name = first
    a.name = second


def export(number):
    bpy.context.scene.frame_set(0)
    bpy.ops.export_scene.gltf(filepath=str(Path(__file__).with_name(f"yard_{number}.glb")))


bpy.ops.wm.read_factory_settings(use_empty=True)
wood, iron = material("Wood", (0.5, 0.3, 0.1)), material("Iron", (0.2, 0.2, 0.3))
stain = rust(iron, 0.4)
house = place("House", None, (0, 0, 0))
door = place("Door", spike("Door", 2, wood), (1, 0, 0), house)
roof = place("Roof", spike("Roof", 3, iron), (0, 0, 2), house)
crate = spike("Crate", 1, wood)
near, far = place("CrateA", crate, (4, 0, 0)), place("CrateB", crate, (8, 0, 0))
lamp = place("Lamp", spike("Lamp", 4, iron), (-3, 0, 0))
well = place("Well", spike("Well", 5, iron), (0, 6, 0))
place("Spawn", None, (2, 2, 0))
opening, swinging = animate(door, "Open", 1), animate(lamp, "Swing", 2)
export(1)

# Blender exports in the order of names, so each of these reorders too.
house.name = "Barn"
door.name = door.data.name = "Gate"
opening.name = "Unlock"
wood.name = "Oak"
swap_names(near, far)
roof.data.vertices[3].co.z = 3.5
bpy.context.scene.collection.objects.unlink(well)
place("Anvil", spike("Anvil", 6, iron), (0, -6, 0))
export(2)

door.name = door.data.name = "Wicket"
door.parent = None
roof.name = roof.data.name = "Attic"
swap_names(lamp.data, crate)
swap_names(opening, swinging)
house.location.x = 10
stain.pixels = [0.9, 0.2, 0.1, 1] * 4
stain.pack()
bpy.context.scene.collection.objects.link(well)
export(3)
