#include "import/tiled/xml.h"

#include "core/array.h"
#include "core/error.h"

#include <expat.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_PIECE = 1 << 28 };

typedef struct OpenElement {
    XmlNode *node, *last_child;
    uint32_t line; // that its text has reached
} OpenElement;

typedef struct Builder {
    XML_Parser parser;
    Arena *arena;
    DioError *error;
    const DioLimits *limits;
    uint32_t deepest;
    bool failed;
    uint32_t lines_skipped;
    OpenElement open[LIMITS_DEEPEST + 1]; // the first stands for the document
    uint32_t depth;
    uint32_t depth_in_cell; // above 0 inside a <tile> that became text
    bool has_cells;
    ARRAY(char) text; // since the last tag
} Builder;

static uint32_t line_now(const Builder *builder) {
    return (uint32_t)XML_GetCurrentLineNumber(builder->parser) + builder->lines_skipped;
}

static void stop(Builder *builder, DioErrorCode code, const char *cause) {
    if (!builder->failed)
        error_format(builder->error, code, "line %u: %s", line_now(builder), cause);
    builder->failed = true;
    XML_StopParser(builder->parser, XML_FALSE);
}

static bool check_memory(Builder *builder, bool has_it) {
    if (!has_it) stop(builder, DIO_ERROR_MEMORY, "out of memory");
    return has_it;
}

static void add_text(Builder *builder, const char *text, size_t length) {
    if (length == 0 || !check_memory(builder, ARRAY_RESERVE(builder->text, length))) return;
    memcpy(builder->text.items + builder->text.count, text, length);
    builder->text.count += (uint32_t)length;
}

static XmlNode *add_child(Builder *builder, const char *name, const char *value, uint32_t line) {
    XmlNode *node = ARENA_NEW(builder->arena, XmlNode, 1);
    if (!check_memory(builder, node != NULL)) return NULL;
    *node = (XmlNode){.name = arena_copy_text(builder->arena, name, strlen(name)),
                      .text = value ? arena_copy_text(builder->arena, value, strlen(value)) : "",
                      .line = line,
                      .is_attribute = value != NULL};
    if (!check_memory(builder, node->name && node->text)) return NULL;
    OpenElement *parent = &builder->open[builder->depth];
    if (parent->last_child)
        parent->last_child->next = node;
    else
        parent->node->first_child = node;
    return parent->last_child = node;
}

static void add_cell(Builder *builder, const char **attributes) {
    if (!builder->has_cells) builder->text.count = 0;
    builder->has_cells = true;
    builder->depth_in_cell = 1;
    OpenElement *parent = &builder->open[builder->depth];
    for (uint32_t line = line_now(builder); parent->line < line; parent->line++) {
        add_text(builder, "\n", 1);
    }
    const char *gid = "0";
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], "gid") == 0 && *attributes[1]) gid = attributes[1];
    }
    add_text(builder, gid, strlen(gid));
    add_text(builder, ",", 1);
}

static void on_start(void *user, const char *name, const char **attributes) {
    Builder *builder = user;
    if (builder->failed) return;
    const char *parent = builder->open[builder->depth].node->name;
    if (builder->depth_in_cell > 0) {
        builder->depth_in_cell++;
    } else if (!strcmp(name, "tile") && (!strcmp(parent, "data") || !strcmp(parent, "chunk"))) {
        add_cell(builder, attributes);
    } else if (builder->depth == builder->deepest) {
        char cause[160];
        text_format(cause, sizeof cause, "the elements nest too deeply; flatten them%s",
                    limit_text(builder->limits, LIMIT_NESTING).text);
        stop(builder, DIO_ERROR_LIMIT, cause);
    } else {
        uint32_t line = line_now(builder);
        XmlNode *node = add_child(builder, name, NULL, line);
        if (!node) return;
        builder->open[++builder->depth] = (OpenElement){node, NULL, line};
        builder->text.count = 0;
        builder->has_cells = false;
        while (*attributes && add_child(builder, attributes[0], attributes[1], line))
            attributes += 2;
    }
}

static void on_end(void *user, const char *name) {
    (void)name;
    Builder *builder = user;
    if (builder->failed) return;
    if (builder->depth_in_cell > 0) {
        builder->depth_in_cell--;
        return;
    }
    OpenElement *closed = &builder->open[builder->depth--];
    if (builder->text.count > 0 && (!closed->last_child || closed->last_child->is_attribute)) {
        closed->node->text =
            arena_copy_text(builder->arena, builder->text.items, builder->text.count);
        check_memory(builder, closed->node->text != NULL);
    }
    builder->text.count = 0;
    builder->has_cells = false;
}

static void on_text(void *user, const char *text, int length) {
    Builder *builder = user;
    if (!builder->failed && !builder->has_cells) add_text(builder, text, (size_t)length);
}

// Old maps name a DTD, which is never read. Declarations of a file's own could multiply its size.
static void on_doctype(void *user, const char *name, const char *system, const char *public_id,
                       int has_declarations) {
    (void)name, (void)system, (void)public_id;
    if (!has_declarations) return;
    stop(user, DIO_ERROR_UNSUPPORTED,
         "the DOCTYPE has declarations, such as entities, which Tiled never writes; remove them");
}

static bool is_blank(uint8_t c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

static bool is_utf16(Bytes text) {
    return text.size >= 2 && (text.data[0] >= 0xFE || !text.data[0] || !text.data[1]);
}

bool xml_opens(Bytes text) {
    for (size_t at = 0; at < text.size; at++) {
        uint8_t c = text.data[at];
        bool in_mark = at < 3 && (c >= 0xFE || c == 0xEF || c == 0xBB || c == 0xBF);
        if (c && !in_mark && !is_blank(c)) return c == '<';
    }
    return false;
}

// XML allows nothing before its declaration and no NULs, but editors leave both.
static Bytes trimmed(Bytes text, uint32_t *lines_skipped) {
    size_t at = text.size >= 3 && memcmp(text.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    for (; at < text.size && is_blank(text.data[at]); at++) *lines_skipped += text.data[at] == '\n';
    while (text.size > at && text.data[text.size - 1] == '\0') text.size--;
    return (Bytes){text.data + at, text.size - at};
}

static void explain(const Builder *builder) {
    enum XML_Error cause = XML_GetErrorCode(builder->parser);
    if (cause == XML_ERROR_NO_MEMORY) {
        (void)error_no_memory(builder->error);
        return;
    }
    const char *way_out = "mend it there, or save it again from Tiled";
    if (cause == XML_ERROR_UNKNOWN_ENCODING || cause == XML_ERROR_INCORRECT_ENCODING) {
        way_out = "save it as UTF-8";
    } else if (cause == XML_ERROR_NO_ELEMENTS || cause == XML_ERROR_UNCLOSED_TOKEN) {
        way_out = "it seems to be cut short, so copy or save it again";
    } else if (cause == XML_ERROR_INVALID_TOKEN) {
        way_out = "mend it there, and see that it is saved as UTF-8";
    }
    error_format(builder->error, DIO_ERROR_INVALID,
                 "line %u, column %u: it is not valid XML (%s); %s", line_now(builder),
                 (unsigned)XML_GetCurrentColumnNumber(builder->parser) + 1, XML_ErrorString(cause),
                 way_out);
}

const XmlNode *xml_parse(const DioLimits *limits, Bytes text, Arena *arena, DioError *error) {
    // An editor that saves as UTF-16 leaves the declaration saying UTF-8.
    bool wide = is_utf16(text);
    XmlNode document = {.name = ""};
    Builder builder = {XML_ParserCreate(wide ? "UTF-16" : NULL),
                       arena,
                       error,
                       limits,
                       (uint32_t)limit_of(limits, LIMIT_NESTING),
                       .open = {{.node = &document}}};
    if (!builder.parser) {
        (void)error_no_memory(error);
        return NULL;
    }
    if (!wide) text = trimmed(text, &builder.lines_skipped);
    XML_SetUserData(builder.parser, &builder);
    XML_SetElementHandler(builder.parser, on_start, on_end);
    XML_SetCharacterDataHandler(builder.parser, on_text);
    XML_SetStartDoctypeDeclHandler(builder.parser, on_doctype);
    bool parsed = true;
    do {
        size_t size = text.size < LARGEST_PIECE ? text.size : LARGEST_PIECE;
        parsed = XML_Parse(builder.parser, (const char *)text.data, (int)size, size == text.size) ==
                 XML_STATUS_OK;
        text = (Bytes){text.data + size, text.size - size};
    } while (parsed && text.size > 0);
    if (!parsed && !builder.failed) explain(&builder);
    XML_ParserFree(builder.parser);
    free(builder.text.items);
    return parsed && !builder.failed ? document.first_child : NULL;
}
