"""`--swarm`, by its pictures and its statistics."""

import itertools
import json

import gltf
import test_render
import test_view
from harness import GREEN, RED, area, mask, parse_json
from viewing import WindowTest


class SwarmTest(test_render.RenderTest):
    def heights(self, picture):
        """Of the red things that stand side by side."""
        columns = [mask(picture, RED).crop((x, 0, x + 1, picture.height)).histogram()[255]
                   for x in range(picture.width)]
        return [max(run) for is_set, run in itertools.groupby(columns, bool) if is_set]

    def test_ten_thousand_are_framed_and_take_few_draw_calls(self):
        picture = self.render(gltf.skinned(), "--clip", "Stretch", "--swarm", 10000, "--stats",
                              "--background", "transparent")
        stats = parse_json(self.done.stdout)
        self.assertEqual((stats["triangles"], stats["particles"], stats["culled"]), (20000, 10000, 0))
        self.assertIn(stats["draw_calls"], range(1, 7))
        self.assert_framed(picture, picture.getchannel("A").getbbox())

    def test_each_has_its_own_phase_and_moves_on(self):
        model = gltf.skinned()
        model.node(camera=model.camera("Side", 8), translation=(0, 0, 10))
        pictures = self.frames(model, 2, "--swarm", 2, "--camera", "Side", "--size", "320x160", "--fps", 4,
                               "--time", -0.5, "--set", "samples=1")
        before, after = map(self.heights, pictures)
        self.assertEqual(len(set(before)), 2, before)
        self.assertTrue(all(20 <= height <= 40 for height in before + after), before + after)
        self.assertTrue(all(a != b for a, b in zip(before, after)), before + after)

    def test_a_model_without_clips_stands_apart(self):
        model = gltf.cube()
        model.node(name="Above", camera=model.camera("", 16), translation=(0, 10, 0),
                   rotation=(-0.5 ** 0.5, 0, 0, 0.5 ** 0.5))
        tops = mask(self.render(model, "--swarm", 9, "--camera", "Above", "--set", "samples=1"), GREEN)
        self.assertEqual(tops.histogram()[255], 9 * 8 * 8)

    def test_a_prefab_an_obj_and_a_material_file(self):
        self.diorama("import", self.save(gltf.slider()), "cooked")
        (self.folder / "wedge.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
        (self.folder / "red.diomat").write_text(json.dumps({"version": 1, "color": [1, 0, 0], "lit": False}))
        emitter = {"model": "wedge.obj", "model_material": "red.diomat", "rate": 20}
        (self.folder / "wedges.diofx").write_text(json.dumps({"version": 1, "emitters": [emitter]}))
        for arguments in ("cooked/model.dioprefab", "--swarm", 4), ("wedges.diofx", "--time", 0.5):
            self.diorama("render", *arguments, "-o", "out.png", "--size", "128x128")
            self.assertGreater(area(self.picture(), RED), 100)

    def test_what_it_cannot_do(self):
        render = ("render", self.save(gltf.cube()), "-o", "out.png", "--swarm")
        self.fails(2, *render, 0, saying=["--swarm"])
        self.fails(2, *render, 2, "--copies", 2, saying=["only one"])
        self.fails(1, "render", self.save(gltf.points()), "-o", "out.png", "--swarm", 2,
                   saying=["no triangles"])


class SwarmWindowTest(WindowTest):
    def test_the_keys_step_through_the_clips(self):
        self.open(self.save(test_view.poses()), "--swarm", 1, "--camera", "Tripod")
        self.await_box_at(RED, test_view.EAST)
        for expected in test_view.NORTH, test_view.EAST:
            self.window.press("Right")
            self.await_box_at(RED, expected)
