// f: corners of the forms 1, 1/2, 1//3 and 1/2/3.
#include "import/obj/parser.h"

enum { MOST_INDEX_DIGITS = 10 };

// Cutting a concave face into triangles may take time by the square of this.
enum { MOST_CORNERS = 16384 };

static const char *const list_keywords[LIST_COUNT] = {"v", "vt", "vn"};

static inline uint32_t list_length(const ObjModel *model, ListKind list) {
    return list == LIST_POSITIONS ? model->positions.count
           : list == LIST_UVS     ? model->uvs.count
                                  : model->normals.count;
}

static bool resolve_index(Parser *parser, ListKind list, int64_t number, uint32_t *index) {
    uint32_t length = list_length(parser->model, list);
    if (number == 0 && list != LIST_POSITIONS) return true; // some exporters' way to say none
    if (number == 0)
        return parser_fail(parser, "%s", "a face has the index 0, but they start at 1");
    if (number < -(int64_t)length || number >= NO_INDEX) {
        return parser_fail(parser, "a face uses %s %lld, but only %u come before it",
                           list_keywords[list], (long long)number, length);
    }
    *index = (uint32_t)(number < 0 ? length + number : number - 1);
    if (number > length && number > parser->ahead[list].number) {
        parser->ahead[list].number = (uint32_t)number;
        parser->ahead[list].line = parser->scanner.line;
    }
    return true;
}

// Leaves `at` and `index` alone if no index is there.
static bool read_index(Parser *parser, const char **at, ListKind list, uint32_t *index) {
    const char *start = *at + (**at == '-' || **at == '+'), *end = start;
    uint64_t number = 0;
    for (; is_digit(*end); end++) number = number * 10 + (uint64_t)(*end - '0');
    if (end == start || end - start > MOST_INDEX_DIGITS || *end == '.') return true;
    bool is_negative = **at == '-';
    *at = end;
    return resolve_index(parser, list, is_negative ? -(int64_t)number : (int64_t)number, index);
}

static bool read_any_corner(Parser *parser, Corner *corner) {
    const char *at = parser->scanner.at;
    *corner = (Corner){NO_INDEX, NO_INDEX, NO_INDEX};
    if (!read_index(parser, &at, LIST_POSITIONS, &corner->position)) return false;
    if (*at == '/') {
        at++;
        if (!read_index(parser, &at, LIST_UVS, &corner->uv)) return false;
    }
    if (*at == '/') {
        at++;
        if (!read_index(parser, &at, LIST_NORMALS, &corner->normal)) return false;
    }
    if (corner->position != NO_INDEX && (unsigned char)*at <= ' ') {
        parser->scanner.at = at;
        return true;
    }
    Word word = scanner_word(&parser->scanner);
    return (corner->position != NO_INDEX && parser->scanner.at == at) ||
           parser_fail(parser, "\"%s\" is not a corner, such as 1, 1/2, 1//3 or 1/2/3",
                       quote_of(word).text);
}

// Up to 9 digits that count forwards to one of `length` items; or NULL.
static inline const char *read_plain_index(const char *at, uint32_t length, uint32_t *index) {
    const char *start = at;
    uint32_t number = 0;
    for (; is_digit(*at); at++) number = number * 10 + (uint32_t)(*at - '0');
    *index = number - 1;
    return number - 1 < length && at - start < MOST_INDEX_DIGITS ? at : NULL;
}

// Half of a large file is corners, so the usual ones have a path without a call.
static inline bool read_corner(Parser *parser, Corner *corner) {
    const ObjModel *model = parser->model;
    corner->uv = corner->normal = NO_INDEX;
    const char *at =
        read_plain_index(parser->scanner.at, model->positions.count, &corner->position);
    if (at && *at == '/' && *++at != '/') at = read_plain_index(at, model->uvs.count, &corner->uv);
    if (at && *at == '/') at = read_plain_index(at + 1, model->normals.count, &corner->normal);
    if (!at || (unsigned char)*at > ' ') return read_any_corner(parser, corner);
    parser->scanner.at = at;
    return true;
}

static bool add_face(Parser *parser, Face face) {
    ObjModel *model = parser->model;
    if (parser->batch == NO_INDEX && !parser_find_batch(parser)) return false;
    if (!ARRAY_PUSH(model->faces, face)) return error_no_memory(model->error);
    Batch *batch = &model->batches.items[parser->batch];
    uint32_t *link =
        batch->face_count++ ? &model->faces.items[batch->last_face].next : &batch->first_face;
    *link = batch->last_face = model->faces.count - 1;
    batch->corner_count += face.corner_count;
    return true;
}

bool parse_face(Parser *parser) {
    ObjModel *model = parser->model;
    Face face = {model->corners.count, 0, parser->smoothing, parser->scanner.line, NO_INDEX};
    for (; !scanner_is_at_end(&parser->scanner); face.corner_count++) {
        if (!ARRAY_RESERVE(model->corners, 1)) return error_no_memory(model->error);
        Corner *corner = &model->corners.items[model->corners.count++];
        if (!read_corner(parser, corner)) return false;
        model->lacks_normals |= corner->normal == NO_INDEX;
    }
    if (face.corner_count > MOST_CORNERS) {
        return error_set(model->error, DIO_ERROR_LIMIT,
                         "line %u: a face has %u corners, and the limit is %d; triangulate the "
                         "model when exporting it",
                         face.line, face.corner_count, MOST_CORNERS);
    }
    if (face.corner_count >= 3) return add_face(parser, face);
    model->corners.count = face.first_corner;
    tally(&parser->short_faces, parser);
    return true;
}

// Exporters that are told to leave out UVs or normals may still number them in faces.
static void forget_list(Parser *parser, ListKind list) {
    ObjModel *model = parser->model;
    notes_add(&model->import->notes, "value-repaired",
              "line %u: faces use %s, but the file has none, so they go without",
              parser->ahead[list].line, list_keywords[list]);
    for (uint32_t i = 0; i < model->corners.count; i++) {
        Corner *corner = &model->corners.items[i];
        *(list == LIST_UVS ? &corner->uv : &corner->normal) = NO_INDEX;
    }
    model->lacks_normals |= list == LIST_NORMALS;
}

bool parser_check_indices(Parser *parser) {
    for (ListKind list = 0; list < LIST_COUNT; list++) {
        uint32_t length = list_length(parser->model, list), number = parser->ahead[list].number;
        if (number <= length) continue;
        if (length > 0 || list == LIST_POSITIONS) {
            parser->scanner.line = parser->ahead[list].line;
            return parser_fail(parser, "a face uses %s %u, but the file has only %u",
                               list_keywords[list], number, length);
        }
        forget_list(parser, list);
    }
    return true;
}
