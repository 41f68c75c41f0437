// Counts its own runs. The save is in "~/.local/share/Diorama saves example".
#include <diorama/diorama.h>

#include <inttypes.h>
#include <stdio.h>

int main(void) {
    DioAppOptions options = dio_app_options();
    options.headless = true;
    DioApp *app = dio_app_create("Diorama saves example", &options, NULL);
    if (!app) return 1;

    dio_save_register_string(app, "player", "Ada", NULL);
    dio_save_register_int(app, "visits", 0, NULL);
    dio_save_register_number(app, "volume", 0.8, NULL);
    dio_save_register_bool(app, "seen_tutorial", false, NULL);

    if (!dio_save_get_bool(app, "seen_tutorial", NULL)) puts("Welcome! Run this again.");
    dio_save_set_bool(app, "seen_tutorial", true, NULL);

    int64_t visits = dio_save_get_int(app, "visits", NULL) + 1;
    dio_save_set_int(app, "visits", visits, NULL);
    printf("%s, visit %" PRId64 ", volume %g\n", dio_save_get_string(app, "player", NULL), visits,
           dio_save_get_number(app, "volume", NULL));

    dio_app_destroy(app);
    return 0;
}
