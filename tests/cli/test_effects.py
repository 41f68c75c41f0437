"""`diorama render`, `inspect` and `view` on particle effects."""

import json
import shutil

import gltf
from harness import BLUE, GREEN, RED, CommandTest, area, box, parse_json
from PIL import Image
from viewing import LEFT_BUTTON, WindowTest


def save_effect(folder, *emitters, **settings):
    """Its particles are white squares, unless an emitter says otherwise."""
    Image.new("RGBA", (1, 1), "white").save(folder / "white.png")
    plain = {"image": "white.png", "rate": 0, "speed": 0, "loop": False, "bursts": [{"count": 1}]}
    path = folder / "effect.diofx"
    effect = {"version": 1, **settings, "emitters": [plain | emitter for emitter in emitters]}
    path.write_text(json.dumps(effect, indent=1))
    return path


class EffectTest(CommandTest):
    def render(self, effect, *arguments):
        done = self.diorama("render", effect, "-o", "out.png", "--size", "200x100", "--stats", *arguments)
        return parse_json(done.stdout), done.stderr

    def picture(self, name="out.png"):
        with Image.open(self.folder / name) as picture:
            return picture.convert("RGB")

    def test_time_decides_how_many_particles_there_are(self):
        effect = save_effect(self.folder, {"bursts": [{"time": 0.5, "count": 7}], "color": "red"})
        stats, said = self.render(effect, "--time", 0.75)
        self.assertEqual((stats["particles"], stats["draw_calls"], said), (7, 2, ""))
        stats, said = self.render(effect, "--time", 0.25)
        self.assertEqual(stats["particles"], 0)
        self.assertIn("no particles at 0.25 s", said)
        stats, said = self.render(effect)
        self.assertEqual(stats["particles"], 7)
        self.assertIn("the effect is shown at", said)
        self.assertGreater(area(self.picture(), RED), 500)

    def test_one_camera_frames_all_of_its_way_in_3d_and_in_2d(self):
        for is_2d, flags in ((False, ["--camera", "front"]), (True, [])):
            mover = {"color": "red", "direction": [1, 0, 0], "speed": 400, "size": 40}
            self.render(save_effect(self.folder, mover, is_2d=is_2d), "--frames", 3, "--fps", 2.5,
                        "--time", 0.05, *flags)
            boxes = [box(self.picture(f"out_000{i}.png"), RED) for i in range(3)]
            self.assertTrue(0 < boxes[0][0] < 70 and 130 < boxes[2][2] < 200, boxes)
            moves = [(boxes[i + 1][0] - boxes[i][0]) / 4 for i in range(2)]  # each is four times its size
            self.assert_close(moves, [boxes[1][2] - boxes[1][0]] * 2, 2)

    def test_what_means_nothing_to_an_effect_is_refused(self):
        effect = save_effect(self.folder, {}, is_2d=True)
        for flags, words in ((["--clip", "Run"], "no --clip"), (["--effects", "bloom"], "2D effect"),
                             (["--set", "scale=2"], "option scale"), (["--time", -1], "negative")):
            self.fails(2, "render", effect, "-o", "out.png", *flags, saying=[words])
        self.fails(1, "inspect", effect, "--time", 1, saying=["does not play"])

    def test_inspect_lists_emitters_and_notes(self):
        effect = save_effect(self.folder,
                             {"name": "shell", "draw": "trail", "sub_emitters": [{"emitter": "star"}]},
                             {"name": "star", "lifetime": [1, 2], "gravty": [0, -1, 0]}, seed=3)
        report = parse_json(self.diorama("inspect", effect, "--json").stdout)
        self.assertEqual((report["seed"], report["is_2d"]), (3, False))
        self.assertEqual([[e[key] for key in ("name", "draw", "parent", "lifetime", "files")]
                          for e in report["emitters"]],
                         [["shell", "trail", None, [1, 1], ["white.png"]],
                          ["star", "billboard", 0, [1, 2], ["white.png"]]])
        self.assertEqual([note["code"] for note in report["notes"]], ["unknown-key"])
        text = self.diorama("inspect", effect).stdout
        for words in ("A 3D effect, seed 3", "set off by emitter 0, lives 1 to 2 s", "gravity"):
            self.assertIn(words, text)

    def test_a_bad_file_is_an_error_with_its_key(self):
        self.fails(1, "inspect", save_effect(self.folder, {"rate": -1}), saying=["effect.diofx", "rate"])

    def test_inspect_opens_the_files_that_it_names(self):
        self.save(gltf.skinned())
        (self.folder / "bad.glb").write_text("glTF, cut short")
        for emitter, words in (({"model": "gone.glb"}, "model: "), ({"model": "bad.glb"}, "bad.glb"),
                               ({"model": "model.gltf", "clip": "Strech"}, "its clips are: Stretch"),
                               ({"material": "gone.glsl"}, "material: ")):
            effect = save_effect(self.folder, emitter)
            self.fails(1, "inspect", effect, saying=["effect.diofx: line 4: emitters[0]: ", words])
        (self.folder / "a.dioscene").write_text('{"version": 1, "items": [{"file": "effect.diofx"}]}')
        self.assertIn("gone.glsl", self.diorama("inspect", "a.dioscene").stdout)
        effect = save_effect(self.folder, {"image": "gone.png"})
        self.assertIn("[image-missing]", self.diorama("inspect", effect).stderr)

    def test_every_kind_of_model_is_drawn_at_its_size_and_the_same_from_a_pack(self):
        art = self.folder / "art"
        art.mkdir()
        for name, color in (("red", RED), ("green", GREEN), ("blue", BLUE)):
            Image.new("RGB", (1, 1), color).save(art / f"{name}.png")
        (art / "leaf.obj").write_text("v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n")
        (art / "block.json").write_text(json.dumps({"textures": {"a": "green"}, "elements": [
            {"from": [0, 0, 0], "to": [16, 16, 16], "faces": {"south": {"texture": "#a"}}}]}))
        (art / "paint.glsl").write_text("uniform sampler2D paint;\nvoid surface(inout Surface s) {\n"
                                        "s.color = vec3(0.0); s.emissive = texture(paint, s.uv).rgb; }\n")
        self.save(gltf.skinned(), "art/model.gltf")
        self.save(gltf.skinned(), "art/moves.gltf")
        self.diorama("import", "art/model.gltf", "--scale", 0.25)

        def painted(color, x, **more):
            return {"material": "paint.glsl", "uniforms": [{"name": "paint", "image": f"{color}.png"}],
                    "position": [x, 0, 0], **more}

        effect = save_effect(art, painted("red", -20, model="leaf.obj", size=20),
                             painted("green", 20, model="block.json", size=20),
                             painted("blue", 70, model="model.dioprefab", size=80, clip_speed=0,
                                     clip_files=["moves.gltf"], clip="moves"), is_2d=True)
        self.render(effect, "--time", 0.5)
        loose = self.picture()
        boxes = [band.point(lambda level: 255 * (level > 150)).getbbox() for band in loose.split()]
        widths = [right - left for left, _, right, _ in boxes]
        self.assert_close(widths, [widths[0]] * 3, 1)
        self.diorama("pack", effect, "-o", "a.diopack")
        shutil.rmtree(art)
        self.render("a.diopack/effect.diofx", "--time", 0.5)
        self.assertEqual(self.picture().tobytes(), loose.tobytes())


class ViewEffectTest(WindowTest):
    def test_a_one_shot_plays_again_and_pauses(self):
        colors = [[0.5, "red"], [0.5, "lime"]]
        self.open(save_effect(self.folder, {"color_over_life": colors, "duration": 0.1}))
        for color in (GREEN, RED):
            self.await_colors(color)
        self.window.press("space")
        self.await_title("effect.diofx (paused)")

    def test_a_2d_effect_is_framed_and_pans(self):
        self.open(save_effect(self.folder, {"color": "red", "lifetime": 1000, "size": 10}, is_2d=True))
        side = 240 / 2 ** 0.5  # it is framed with room to turn
        still = (160 - side / 2, 120 - side / 2, 160 + side / 2, 120 + side / 2)
        self.await_box_at(RED, still)
        self.window.drag(LEFT_BUTTON, 30, 0)
        self.await_box_at(RED, (still[0] + 30, still[1], still[2] + 30, still[3]))
