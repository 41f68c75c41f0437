"""A skinned model with vertex colours and one clip, to build face by face and to save as a GLB."""

import json
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import cos, sin
from pathlib import Path
from typing import Any

Vector = tuple[float, ...]
Corner = tuple[Vector, int, int]  # a position, 0xRRGGBB and a joint

KEYS = 24
TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


def turn(axis: Vector, angle: float) -> Vector:
    return (*(part * sin(angle / 2) for part in axis), cos(angle / 2))


def linear(code: int) -> Vector:
    parts = [(code >> shift & 255) / 255 for shift in (16, 8, 0)]
    return tuple(c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in parts)


@dataclass
class Model:
    name: str
    joints: list[tuple[str, int, Vector]] = field(default_factory=list)
    corners: dict[Corner, int] = field(default_factory=dict)
    indices: list[int] = field(default_factory=list)
    channels: list[tuple[int, str, Callable[[float], Vector]]] = field(default_factory=list)

    def joint(self, name: str, parent: int, position: Vector) -> int:
        """The first is the root, whose parent is -1. Positions are in the model's space."""
        self.joints.append((name, parent, position))
        return len(self.joints) - 1

    def face(self, *corners: Corner) -> None:
        numbers = [self.corners.setdefault(corner, len(self.corners)) for corner in corners]
        for second, third in zip(numbers[1:], numbers[2:]):
            if len({numbers[0], second, third}) == 3:
                self.indices += [numbers[0], second, third]

    def grid(self, rows: Sequence[Sequence[Corner]]) -> None:
        for near, far in zip(rows, rows[1:]):
            for i in range(len(near) - 1):
                self.face(near[i], near[i + 1], far[i + 1], far[i])

    def animate(self, joint: int, path: str, value: Callable[[float], Vector]) -> None:
        """`value` takes a share of the clip."""
        self.channels.append((joint, path, value))

    def normals(self) -> list[Vector]:
        points = [corner[0] for corner in self.corners]
        sums = [[0.0, 1e-12, 0.0] for _ in points]
        for triangle in zip(*[iter(self.indices)] * 3):
            a, b = ([q - p for p, q in zip(points[triangle[0]], points[i])] for i in triangle[1:])
            for i in triangle:
                for k in range(3):
                    sums[i][k] += a[k - 2] * b[k - 1] - a[k - 1] * b[k - 2]
        return [tuple(part / sum(p * p for p in total) ** 0.5 for part in total) for total in sums]

    def nodes(self) -> list[dict[str, Any]]:
        nodes: list[dict[str, Any]] = []
        for name, parent, position in self.joints:
            origin = self.joints[parent][2] if parent >= 0 else (0, 0, 0)
            nodes.append({"name": name, "translation": [round(p - o, 5) for p, o in zip(position, origin)]})
            if parent >= 0:
                nodes[parent].setdefault("children", []).append(len(nodes) - 1)
        return [*nodes, {"name": self.name, "mesh": 0, "skin": 0}]

    def save(self, path: Path, clip: str, seconds: float) -> None:
        data, views, accessors = bytearray(), [], []

        def add(rows: Sequence[Vector], code: str = "f", bounded: bool = False) -> int:
            packed = b"".join(struct.pack(f"<{len(row)}{code}", *row) for row in rows)
            views.append({"buffer": 0, "byteOffset": len(data), "byteLength": len(packed)})
            data.extend(packed + bytes(-len(packed) % 4))
            accessors.append({"bufferView": len(views) - 1, "count": len(rows), "type": TYPES[len(rows[0])],
                              "componentType": {"f": 5126, "H": 5123, "B": 5121}[code]})
            if bounded:
                columns = list(zip(*struct.iter_unpack(f"<{len(rows[0])}f", packed)))
                accessors[-1] |= {"min": list(map(min, columns)), "max": list(map(max, columns))}
            return len(accessors) - 1

        attributes = {"POSITION": add([corner[0] for corner in self.corners], bounded=True),
                      "NORMAL": add(self.normals()),
                      "COLOR_0": add([linear(corner[1]) for corner in self.corners]),
                      "JOINTS_0": add([(corner[2], 0, 0, 0) for corner in self.corners], "B"),
                      "WEIGHTS_0": add([(1, 0, 0, 0)] * len(self.corners))}
        binds = add([(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1) for _, _, (x, y, z) in self.joints])
        times = add([(seconds * key / KEYS,) for key in range(KEYS + 1)], bounded=True)
        samplers = [{"input": times, "output": add([value(key / KEYS) for key in range(KEYS + 1)])}
                    for _, _, value in self.channels]
        primitive = {"attributes": attributes, "indices": add([(i,) for i in self.indices], "H"),
                     "material": 0}
        text = json.dumps({
            "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, len(self.joints)]}],
            "nodes": self.nodes(), "meshes": [{"name": self.name, "primitives": [primitive]}],
            "materials": [{"name": self.name, "doubleSided": True,
                           "pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.8}}],
            "skins": [{"joints": list(range(len(self.joints))), "inverseBindMatrices": binds}],
            "animations": [{"name": clip, "samplers": samplers,
                            "channels": [{"sampler": i, "target": {"node": joint, "path": target}}
                                         for i, (joint, target, _) in enumerate(self.channels)]}],
            "buffers": [{"byteLength": len(data)}], "bufferViews": views, "accessors": accessors,
        }, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, 28 + len(text) + len(data))
                         + struct.pack("<I4s", len(text), b"JSON") + text
                         + struct.pack("<I4s", len(data), b"BIN\0") + data)
