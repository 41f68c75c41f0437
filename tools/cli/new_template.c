#include "new_template.h"

#include "utf8.h"

#include <string.h>
#include <strings.h>
#include <unistd.h>

#define EACH_FILE(X)                                                                               \
    X("CMakeLists.txt", CMakeLists_txt_in, true)                                                   \
    X("README.md", README_md_in, true)                                                             \
    X("main.c", main_c, true)                                                                      \
    X(".gitignore", gitignore, false)                                                              \
    X("assets/diorama.json", diorama_json, false)                                                  \
    X("assets/chime.wav", chime_wav, false)                                                        \
    X("assets/gem.mtl", gem_mtl, false)                                                            \
    X("assets/gem.obj", gem_obj, false)                                                            \
    X("assets/meadow.mtl", meadow_mtl, false)                                                      \
    X("assets/meadow.obj", meadow_obj, false)                                                      \
    X("assets/robot.glb", robot_glb, false)

#define DECLARE(path, symbol, has_blanks)                                                          \
    extern const unsigned char template_##symbol[];                                                \
    extern const size_t template_##symbol##_size;
EACH_FILE(DECLARE)

#define ROW(path, symbol, has_blanks)                                                              \
    {path, template_##symbol, &template_##symbol##_size, has_blanks},
const TemplateFile template_files[] = {EACH_FILE(ROW){0}};

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

// By a target of the build, or by a file in its folder or in the shipped one.
static bool is_taken(const char *name) {
    static const char *const names[] = {
        "all",      "assets",   "clean",       "CMakeFiles",  "default_target", "depend",
        "diorama",  "dist",     "edit_cache",  "game_assets", "help",           "lib",
        "licenses", "Makefile", "GNUmakefile", "preinstall",  "rebuild_cache"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (strcasecmp(name, names[i]) == 0) return true;
    }
    return starts_with(name, "cmake_") || starts_with(name, "diorama_");
}

static void choose_name(Blanks *blanks, const char *text) {
    enum { LONGEST = 64 };
    size_t length = 0;
    bool has_gap = false;
    for (; *text && length < LONGEST; text++) {
        bool is_letter = (*text | 32) >= 'a' && (*text | 32) <= 'z';
        if (is_letter || (*text >= '0' && *text <= '9') || (*text == '_' && length > 0)) {
            if (has_gap) blanks->name[length++] = '-';
            blanks->name[length++] = *text;
            has_gap = false;
        } else {
            has_gap = length > 0;
        }
    }
    blanks->name[length] = '\0';
    const char *ending = length == 0 ? "game" : is_taken(blanks->name) ? "-game" : "";
    snprintf(blanks->name + length, sizeof blanks->name - length, "%s", ending);
}

static void choose_title(Blanks *blanks, const char *text) {
    char *end = blanks->title;
    const char *limit = blanks->title + sizeof blanks->title - sizeof "\\123";
    while (*text && end < limit) {
        Character next = utf8_next(&text);
        // Two question marks could begin a trigraph.
        bool repeats_mark = next.code == '?' && end > blanks->title && end[-1] == '?';
        if (next.code == '"' || next.code == '\\' || repeats_mark) *end++ = '\\';
        if (next.code < ' ' || (next.code >= 0x7F && next.code < 0xA0)) {
            *end++ = ' ';
        } else {
            end = mempcpy(end, next.bytes, next.size);
        }
    }
    *end = '\0';
}

// The build folder that this command is in, or else the prefix that it is installed under.
static bool find_own_home(char path[PATH_MAX]) {
    static const char config[] = "/DioramaConfig.cmake";
    ssize_t length = readlink("/proc/self/exe", path, PATH_MAX);
    if (length <= 0 || length > PATH_MAX - (ssize_t)sizeof config) return false;
    path[length] = '\0';
    char *slash = strrchr(path, '/');
    if (!slash) return false;
    memcpy(slash, config, sizeof config);
    bool is_build_folder = access(path, F_OK) == 0;
    *slash = '\0';
    if (is_build_folder) return true;
    slash = strrchr(path, '/');
    if (!slash || strcmp(slash, "/bin") != 0) return false;
    *slash = '\0';
    return true;
}

static void choose_hint(Blanks *blanks) {
    char home[PATH_MAX];
    blanks->hint[0] = '\0';
    // CMake looks in the system's prefixes by itself, and would split a path at a semicolon.
    if (!find_own_home(home) || strcmp(home, "/usr") == 0 || strcmp(home, "/usr/local") == 0 ||
        strchr(home, ';'))
        return;
    char *end = stpcpy(blanks->hint, " HINTS \"");
    for (const char *at = home; *at; at++) {
        if (strchr("\\\"$", *at)) *end++ = '\\';
        *end++ = *at;
    }
    memcpy(end, "\"", 2);
}

void blanks_choose(Blanks *blanks, const char *folder_name) {
    choose_name(blanks, folder_name);
    choose_title(blanks, folder_name);
    choose_hint(blanks);
}

void template_write(FILE *stream, const TemplateFile *file, const Blanks *blanks) {
    if (!file->has_blanks) {
        fwrite(file->bytes, 1, *file->size, stream);
        return;
    }
    for (const char *at = (const char *)file->bytes; *at;) {
        const char *filling = starts_with(at, "@NAME@")    ? blanks->name
                              : starts_with(at, "@TITLE@") ? blanks->title
                              : starts_with(at, "@HINT@")  ? blanks->hint
                                                           : NULL;
        if (filling) {
            fputs(filling, stream);
            at += strcspn(at + 1, "@") + 2;
        } else {
            fputc(*at++, stream);
        }
    }
}
