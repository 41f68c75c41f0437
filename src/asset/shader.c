#include "asset/shader.h"

#include "asset/glsl_conditions.h"
#include "core/text.h"

#include <stdlib.h>

enum { IN_VERTEX = 1, IN_SURFACE = 2, MOST_NAMES = 1024, MOST_BRACKETS = 256 };

// Something that the source declares outside any function.
typedef struct Declared {
    const GlslToken *name;
    const GlslToken *first, *end; // of a function's or macro's definition, or else NULL
    unsigned callers;             // the hooks that reach it
    bool is_macro;
} Declared;

typedef struct Reader {
    Shader *shader;
    Arena *arena;
    DioError *error;
    const GlslToken *tokens, *end;
    ARRAY(Declared) declared;
    ARRAY(ShaderUniform) uniforms;
    uint32_t vectors;
    bool *is_member; // for each token: it names a struct's member, and so is not renamed
} Reader;

static bool refuse(const Reader *reader, const GlslToken *at, const char *why) {
    return error_set(reader->error, DIO_ERROR_INVALID, "%s:%u: %.*s: %s", reader->shader->name,
                     at->line, (int)(at->length < 80 ? at->length : 80), at->text, why);
}

// Leaves out directives. Past the last token, it gives `end`, which can be read.
static const GlslToken *after(const Reader *reader, const GlslToken *token) {
    do {
        token += token < reader->end;
    } while (token->in_directive);
    return token;
}

// Past the brackets that start here, if any do.
static const GlslToken *after_size(const Reader *reader, const GlslToken *token) {
    if (!glsl_is_sign(token, "[")) return token;
    while (token < reader->end && !glsl_is_sign(token, "]")) token = after(reader, token);
    return after(reader, token);
}

// 0 if it cannot be told.
static uint32_t length_at(const Reader *reader, const GlslToken *bracket) {
    GlslSpan size = {bracket + 1, bracket + 1};
    while (size.end < reader->end && !glsl_is_sign(size.end, "]")) size.end++;
    int32_t length = 0;
    bool is_known = glsl_evaluate_length((GlslSpan){reader->tokens, bracket}, size, &length);
    return is_known && length > 0 ? (uint32_t)length : 0;
}

static bool add_uniform(Reader *reader, const GlslToken *type, const GlslToken *name) {
    static const char *const types[] = {"float", "vec2", "vec3",     "vec4",
                                        "mat4",  "int",  "sampler2D"};
    static const uint32_t floats[] = {1, 2, 3, 4, 16, 1, 0};
    Shader *shader = reader->shader;
    size_t kind = 0;
    while (kind < COUNT_OF(types) && !glsl_is(type, types[kind])) kind++;
    if (glsl_is(type, "bool")) kind = SHADER_INT;
    if (kind == COUNT_OF(types))
        return refuse(reader, type,
                      "a uniform is a float, vec2, vec3, vec4, mat4, int, bool or sampler2D");
    if (glsl_is_sign(after_size(reader, after(reader, name)), "="))
        return refuse(reader, name,
                      "a uniform starts as 0; give its value with dio_material_set_floats");
    const GlslToken *bracket = after(reader, glsl_is_sign(after(reader, type), "[") ? type : name);
    bool is_array = glsl_is_sign(bracket, "[");
    uint32_t length = is_array ? length_at(reader, bracket) : 1;
    if (length == 0 || (is_array && kind >= SHADER_INT))
        return refuse(reader, name,
                      "an array holds floats, vectors or matrices, and its length is made of "
                      "numbers, macros and `const int`s");
    if (length > SHADER_MOST_VECTORS ||
        (reader->vectors += length * ((floats[kind] + 3) / 4)) > SHADER_MOST_VECTORS ||
        (kind == SHADER_TEXTURE && shader->texture_count == SHADER_MOST_TEXTURES)) {
        return refuse(reader, name,
                      "a material has at most 8 textures, and 192 vectors of other uniforms");
    }
    ShaderUniform uniform = {
        arena_format(reader->arena, SHADER_PREFIX "%.*s", (int)name->length, name->text),
        (ShaderType)kind, length,
        kind == SHADER_TEXTURE ? shader->texture_count++ : shader->float_count,
        length * floats[kind]};
    shader->float_count += uniform.float_count;
    return (uniform.name && ARRAY_PUSH(reader->uniforms, uniform)) ||
           error_no_memory(reader->error);
}

static bool declare(Reader *reader, const GlslToken *name) {
    if (reader->declared.count == MOST_NAMES)
        return refuse(reader, name, "a shader declares at most 1,024 names");
    return ARRAY_PUSH(reader->declared, (Declared){.name = name}) || error_no_memory(reader->error);
}

static bool is_macro(const Reader *reader, const GlslToken *word) {
    for (uint32_t i = 0; i < reader->declared.count && reader->declared.items[i].is_macro; i++) {
        if (glsl_are_same(reader->declared.items[i].name, word)) return true;
    }
    return false;
}

// They come first among what is declared.
static bool read_macros(Reader *reader) {
    for (const GlslToken *at = reader->tokens; at < reader->end; at++) {
        if (!at->starts_directive || !glsl_is(at + 1, "define")) continue;
        const GlslToken *end = glsl_directive_end(at, reader->end);
        if (end - at < 3 || at[2].kind != GLSL_WORD)
            return refuse(reader, at + 1, "it takes a name");
        if (!declare(reader, at + 2)) return false;
        reader->declared.items[reader->declared.count - 1] =
            (Declared){at + 2, at + 3, end, .is_macro = true};
    }
    return true;
}

static void find_members(Reader *reader) {
    bool in_struct = false;
    for (const GlslToken *at = reader->tokens; at < reader->end; at++) {
        if (at->in_directive) continue;
        in_struct = glsl_is(at, "struct") || (in_struct && !glsl_is_sign(at, "}"));
        reader->is_member[at - reader->tokens] =
            in_struct && glsl_is_sign(after_size(reader, after(reader, at)), ";,");
    }
}

static bool check_storage(const Reader *reader, const GlslToken *first) {
    static const char *const words[] = {"in", "out", "flat", "layout", "varying", "attribute"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (glsl_is(first, words[i]))
            return refuse(reader, first,
                          "a material has only plain uniforms, and the members of Vertex and "
                          "Surface; `custom` goes from one to the other");
    }
    return true;
}

// One declaration or function; moves `*cursor` past it.
static bool read_item(Reader *reader, const GlslToken **cursor) {
    const GlslToken *first = *cursor, *before = first, *type = NULL, *at = first;
    if (!check_storage(reader, first)) return false;
    bool is_precision = glsl_is(first, "precision"), in_value = false, is_function = false;
    uint32_t named = reader->declared.count;
    for (int depth = 0; at < reader->end; before = at, at = after(reader, at)) {
        if (depth == 0 && glsl_is_sign(at, "{")) is_function = glsl_is_sign(before, ")");
        depth += glsl_is_sign(at, "([{") - glsl_is_sign(at, ")]}");
        if (depth > 0) continue;
        if (glsl_is_sign(at, is_function ? "}" : ";") || depth < 0) break;
        if (glsl_is_sign(at, "=,")) in_value = glsl_is_sign(at, "=");
        const GlslToken *next = after(reader, at);
        if (at == first || at->kind != GLSL_WORD || in_value || is_precision ||
            !glsl_is_sign(next, "(;,=[{")) {
            continue;
        }
        bool types_an_array = after_size(reader, next)->kind == GLSL_WORD;
        if (!type) type = types_an_array ? at : before;
        if (types_an_array) continue;
        if (!declare(reader, at) || (glsl_is(first, "uniform") && !add_uniform(reader, type, at)))
            return false;
    }
    if (at == reader->end && !is_macro(reader, first))
        return refuse(reader, before, "the source ends here, without a ;");
    *cursor = after(reader, at);
    if (is_function && named < reader->declared.count) {
        reader->declared.items[named].first = first;
        reader->declared.items[named].end = at + (at < reader->end);
    }
    return true;
}

// A bare word can only lead to a macro.
static bool mark_called(Reader *reader, const GlslToken *word, bool is_bare, unsigned callers) {
    bool is_new = false;
    for (uint32_t i = 0; i < reader->declared.count && word->kind == GLSL_WORD; i++) {
        Declared *declared = &reader->declared.items[i];
        if (!declared->first || !(callers & ~declared->callers) ||
            (is_bare && !declared->is_macro) || !glsl_are_same(declared->name, word))
            continue;
        declared->callers |= callers;
        is_new = true;
    }
    return is_new;
}

// The first function, from `next` on, that has not ended before the token.
static const Declared *function_from(const Reader *reader, const Declared *next,
                                     const GlslToken *token) {
    const Declared *last = reader->declared.items + reader->declared.count;
    while (next && next < last && (!next->first || next->is_macro || next->end <= token)) next++;
    return next && next < last ? next : NULL;
}

// A macro outside any function is in both stages. Backwards, since a function usually comes after
// those that it calls.
static void find_callers(Reader *reader) {
    const Declared *function = reader->declared.items;
    for (const GlslToken *at = reader->tokens; at < reader->end; at++) {
        function = function_from(reader, function, at);
        if (!at->in_directive && (!function || at < function->first))
            mark_called(reader, at, true, IN_VERTEX | IN_SURFACE);
    }
    for (bool is_new = true; is_new;) {
        is_new = false;
        for (uint32_t i = reader->declared.count; i-- > 0;) {
            const Declared *caller = &reader->declared.items[i];
            for (const GlslToken *at = caller->first; caller->callers && at < caller->end; at++) {
                bool is_bare = !caller->is_macro && !glsl_is_sign(at + 1, "(");
                is_new |= mark_called(reader, at, is_bare, caller->callers);
            }
        }
    }
}

// Without `inout` it would compile, and change nothing.
static bool find_hook(Reader *reader, const char *name, unsigned stage, unsigned *hooks) {
    const GlslToken *found = NULL;
    for (uint32_t i = 0; i < reader->declared.count; i++) {
        const Declared *function = &reader->declared.items[i];
        if (!function->first || function->is_macro || !glsl_is(function->name, name)) continue;
        found = function->name;
        const GlslToken *way = after(reader, after(reader, found));
        if (is_macro(reader, way) ||
            (glsl_is(way, "inout") &&
             glsl_is(after(reader, way), stage == IN_VERTEX ? "Vertex" : "Surface"))) {
            *hooks |= stage;
            mark_called(reader, found, false, stage);
            return true;
        }
    }
    return !found || refuse(reader, found,
                            stage == IN_VERTEX ? "write void vertex(inout Vertex v)"
                                               : "write void surface(inout Surface s)");
}

static bool is_renamed(const Reader *reader, const GlslToken *token) {
    if (token->kind != GLSL_WORD || (token > reader->tokens && glsl_is_sign(token - 1, ".")))
        return false;
    if (token > reader->tokens && token[-1].starts_directive) return false;
    if (reader->is_member[token - reader->tokens]) return false;
    for (uint32_t i = 0; i < reader->declared.count; i++) {
        const Declared *declared = &reader->declared.items[i];
        if (!declared->is_macro && glsl_are_same(declared->name, token)) return true;
    }
    return false;
}

typedef struct Writer {
    char *at;
    uint32_t line;
} Writer;

static void put(Writer *writer, const char *text, size_t length) {
    memcpy(writer->at, text, length);
    writer->at += length;
}

// A directive that was continued goes on one line, and the lines are made up after it.
static void put_token(const Reader *reader, Writer *writer, const GlslToken *token) {
    bool is_apart = token == reader->tokens || token[-1].text + token[-1].length != token->text;
    if (is_apart) put(writer, " ", 1);
    for (; writer->line < token->line && (token->starts_directive || !token->in_directive);
         writer->line++)
        put(writer, "\n", 1);
    if (is_renamed(reader, token)) put(writer, SHADER_PREFIX, strlen(SHADER_PREFIX));
    put(writer, token->text, token->length);
}

// What no hook calls goes with the surface, so that its mistakes are still found.
static const char *write_stage(const Reader *reader, unsigned stage, bool has_hook) {
    size_t size =
        2 * strlen(reader->shader->source) + (size_t)(reader->end - reader->tokens) * 16 + 128;
    char *text = arena_alloc(reader->arena, size, 1);
    if (!text) return NULL;
    const char *hook = stage == IN_VERTEX ? "#define VERTEX_HOOK\n" : "#define SURFACE_HOOK\n";
    Writer writer = {
        text + text_format(text, size, "%s#line %d\n", has_hook ? hook : "", SHADER_LINE_BASE + 1),
        1};
    const Declared *function = reader->declared.items;
    for (const GlslToken *token = reader->tokens; token < reader->end; token++) {
        function = function_from(reader, function, token);
        bool is_left_out = function && token >= function->first &&
                           !((function->callers ? function->callers : IN_SURFACE) & stage);
        if (!is_left_out || token->in_directive) put_token(reader, &writer, token);
    }
    for (uint32_t i = 0; i < reader->declared.count && reader->declared.items[i].is_macro; i++) {
        put(&writer, "\n#undef ", 8);
        put(&writer, reader->declared.items[i].name->text, reader->declared.items[i].name->length);
    }
    put(&writer, "\n", 2);
    return text;
}

static bool check_token(const Reader *reader, const GlslToken *at) {
    if (at->starts_directive && (glsl_is(at + 1, "version") || glsl_is(at + 1, "line")))
        return refuse(reader, at + 1, "the engine writes this directive; remove the line");
    if (at->starts_directive && (glsl_is(at + 1, "extension") || glsl_is(at + 1, "include")))
        return refuse(reader, at + 1,
                      "a material is one file of plain GLSL ES 3.00; remove the line");
    if ((unsigned char)*at->text > 127)
        return error_set(reader->error, DIO_ERROR_INVALID,
                         "%s:%u: a character is not ASCII, such as a space or minus pasted from a "
                         "web page; type it again",
                         reader->shader->name, at->line);
    return true;
}

static bool check_tokens(const Reader *reader) {
    static const char openers[] = "([{", closers[] = ")]}";
    const GlslToken *opened[MOST_BRACKETS];
    uint32_t depth = 0;
    for (const GlslToken *at = reader->tokens; at < reader->end; at++) {
        if (!check_token(reader, at)) return false;
        if (at->in_directive) continue;
        if (depth == 0 && glsl_is(at, "main"))
            return refuse(reader, at, "write void surface(inout Surface s) in its place");
        if (glsl_is_sign(at, openers)) {
            if (depth == MOST_BRACKETS) return refuse(reader, at, "at most 256 can be nested");
            opened[depth++] = at;
        } else if (glsl_is_sign(at, closers)) {
            char opener = openers[strchr(closers, *at->text) - closers];
            if (depth == 0 || (opener != '{' && *opened[depth - 1]->text == '{'))
                return refuse(reader, at, "nothing opens this");
            if (*opened[depth - 1]->text != opener) break;
            depth--;
        }
    }
    return depth == 0 || refuse(reader, opened[depth - 1], "nothing closes this");
}

static bool read_tokens(Reader *reader) {
    Shader *shader = reader->shader;
    if (!check_tokens(reader) || !read_macros(reader)) return false;
    find_members(reader);
    const GlslToken *at =
        reader->tokens->in_directive ? after(reader, reader->tokens) : reader->tokens;
    while (at < reader->end) {
        if (!read_item(reader, &at)) return false;
    }
    unsigned hooks = 0;
    if (!find_hook(reader, "vertex", IN_VERTEX, &hooks) ||
        !find_hook(reader, "surface", IN_SURFACE, &hooks))
        return false;
    if (hooks == 0) {
        return error_set(
            reader->error, DIO_ERROR_INVALID,
            "%s: it has neither void surface(inout Surface s) nor void vertex(inout Vertex v)",
            shader->name);
    }
    find_callers(reader);
    ShaderUniform *uniforms = ARENA_NEW(reader->arena, ShaderUniform, reader->uniforms.count);
    for (uint32_t i = 0; uniforms && i < reader->uniforms.count; i++)
        uniforms[i] = reader->uniforms.items[i];
    shader->uniforms = uniforms;
    shader->uniform_count = reader->uniforms.count;
    shader->vertex = write_stage(reader, IN_VERTEX, hooks & IN_VERTEX);
    shader->fragment = write_stage(reader, IN_SURFACE, hooks & IN_SURFACE);
    return (uniforms && shader->vertex && shader->fragment) || error_no_memory(reader->error);
}

// The last token is one that matches nothing.
static bool split(Reader *reader, GlslTokens *tokens) {
    if (!glsl_split(reader->shader->source, tokens)) return error_no_memory(reader->error);
    if (tokens->count > 0 && glsl_is(&tokens->items[tokens->count - 1], "/*"))
        return refuse(reader, &tokens->items[tokens->count - 1], "nothing closes this");
    GlslFault fault = glsl_resolve_conditions(tokens);
    if (fault.why) return refuse(reader, &fault.at, fault.why);
    if (!ARRAY_PUSH(*tokens, (GlslToken){.text = "", .kind = GLSL_NUMBER}))
        return error_no_memory(reader->error);
    reader->tokens = tokens->items;
    reader->end = tokens->items + tokens->count - 1;
    reader->is_member = ARENA_NEW(reader->arena, bool, tokens->count);
    return reader->is_member || error_no_memory(reader->error);
}

const Shader *shader_read(const char *name, const char *source, Arena *arena, DioError *error) {
    size_t size = strlen(source);
    if (size > SHADER_MOST_BYTES) {
        error_format(error, DIO_ERROR_LIMIT, "%s: a shader is at most %d KiB", name,
                     SHADER_MOST_BYTES >> 10);
        return NULL;
    }
    Reader reader = {ARENA_NEW(arena, Shader, 1), arena, .error = error};
    GlslTokens tokens = {0};
    bool is_read = reader.shader &&
                   (reader.shader->name = arena_copy_text(arena, name, strlen(name))) &&
                   (reader.shader->source = arena_copy_text(arena, source, size));
    is_read = is_read ? split(&reader, &tokens) && read_tokens(&reader) : error_no_memory(error);
    free(tokens.items);
    free(reader.declared.items);
    free(reader.uniforms.items);
    return is_read ? reader.shader : NULL;
}
