from sandbox import SandboxTest

RULES = "[*]\nDioApp * = w->app\n"
HEADER = "typedef struct DioApp DioApp;\nDIO_API void dio_first(DioApp *app);\n"


class MisuseCallsTest(SandboxTest):
    def generate(self, declarations="", rules=""):
        self.write("include/api.h", HEADER + declarations)
        rules = self.write("calls.txt", RULES + rules)
        done = self.run_script("misuse_calls.py", self.root / "include", rules, self.root / "calls.c",
                               env={"PYTHONDONTWRITEBYTECODE": "1"})
        return done.returncode, done.stdout

    def assert_refused(self, words, declarations="", rules=""):
        status, message = self.generate(declarations, rules)
        self.assertEqual(status, 1)
        self.assertIn(words, message)

    def test_a_new_function_of_known_types_is_called(self):
        self.assertEqual(self.generate("DIO_API float\ndio_second(const DioApp *app);"), (0, ""))
        self.assertIn("float result = dio_second(a.app);", (self.root / "calls.c").read_text())

    def test_an_argument_without_a_value_fails(self):
        self.assert_refused("[second]\nspeed = <a float>", "DIO_API void dio_second(float speed);")

    def test_an_unknown_type_fails(self):
        self.assert_refused("`int8_t` is new", "DIO_API void dio_second(int8_t small);", "small = 1\n")

    def test_a_new_handle_fails(self):
        self.assert_refused("DioPet is a new handle",
                            "typedef struct DioPet { uint64_t id; } DioPet;\nDIO_API DioPet dio_pet(void);")

    def test_a_function_that_is_not_read_fails(self):
        self.assert_refused("cannot read dio_second", "void dio_second(void);")

    def test_a_rule_that_is_out_of_date_fails(self):
        self.assert_refused("calls.txt:4: no call uses this rule", rules="[first]\nspeed = 1\n")
        self.assert_refused("there is no dio_gone", rules="[first, gone]\nafter: ;\n")
