#include "limit_flag.h"

#include "arguments.h"
#include "terminal.h"

#include <string.h>

const Flag limit_flag = {"--limit", NULL, "NAME=VALUE",
                         "Change a limit on what a file may ask for; may be repeated"};

bool limit_flag_read(DioLimits *limits, const Arguments *arguments) {
    *limits = dio_limits();
    for (int i = 0; i < arguments->count; i++) {
        if (arguments->items[i].flag != &limit_flag) continue;
        const char *text = arguments->items[i].text, *equals = strchr(text, '=');
        if (!equals) {
            say_error("--limit takes NAME=VALUE, such as nodes=5000000, not '%s'", text);
            return false;
        }
        Line name = {0};
        line_add(&name, "%.*s", (int)(equals - text), text);
        DioError error;
        if (!dio_options_set(limits, name.text, equals + 1, &error)) {
            say_error("--limit %s: %s", text, error.message);
            return false;
        }
    }
    return true;
}
