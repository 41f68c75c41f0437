// Puts the cells of a tile layer into its store.
#include "import/tiled/reader.h"

#include <inttypes.h>

typedef struct Filler {
    Tiled *tiled;
    MapLayer *layer;
    CellEncoding encoding;
    int32_t x, y;           // of the layer itself, which only old maps move
    uint64_t unknown_count; // of cells that name no tile
    uint32_t unknown_gid;   // the first of those
    int32_t unknown_x, unknown_y;
} Filler;

static void clear_unknown(Filler *filler, Cell *run, int32_t length, int32_t x, int32_t y) {
    const TileMap *map = filler->tiled->map;
    uint32_t own_tiles = filler->tiled->own_tile_count;
    for (int32_t i = 0; i < length; i++) {
        uint32_t gid = run[i] & CELL_GID;
        // No branch on being empty alone, which a scattered layer would make a guess.
        if ((map_tile_index(map, gid) < own_tiles) | (run[i] == 0)) continue;
        if (gid != 0 && filler->unknown_count++ == 0) {
            filler->unknown_gid = gid;
            filler->unknown_x = x + i;
            filler->unknown_y = y;
        }
        run[i] = 0;
    }
}

// Whether a chunk's row needs no closer look. With its fixed length, this compiles to SIMD.
static bool is_plainly_known(const Cell *run, uint32_t gapless_gids) {
    uint32_t doubts = 0;
    for (int32_t i = 0; i < CHUNK_SIDE; i++) {
        doubts |= ((run[i] & CELL_GID) - 1 >= gapless_gids) & (run[i] != 0);
    }
    return doubts == 0;
}

// `part` is the share of one chunk in a block, and starts at `run`.
static bool store_part(Filler *filler, Element data, CellBox part, Cell *run, int32_t stride) {
    static const Cell empty[CHUNK_SIDE];
    Tiled *tiled = filler->tiled;
    CellStore *store = &filler->layer->cells;
    int32_t length = part.right - part.left;
    size_t size = (size_t)length * sizeof *run;
    uint32_t chunks_before = store->count;
    Cell *chunk = NULL;
    for (int32_t y = part.top; y < part.bottom; y++) {
        Cell *row = run + (ptrdiff_t)(y - part.top) * stride;
        if (length < CHUNK_SIDE || !is_plainly_known(row, tiled->gapless_gids)) {
            clear_unknown(filler, row, length, part.left, y);
        }
        if (memcmp(row, empty, size) == 0) continue;
        if (!chunk)
            chunk = cells_edit_chunk(store, NULL, tiled->keep, chunk_of_cell(part.left),
                                     chunk_of_cell(y));
        if (!chunk) return tiled_check_memory(tiled, false);
        memcpy(chunk + cell_place_in_chunk(part.left, y), row, size);
    }
    // The limit on cells covers those of the block, but not the rest of a chunk that it starts.
    int32_t unused = CHUNK_CELLS - length * (part.bottom - part.top);
    return store->count == chunks_before || tiled_spend(data, (uint64_t)unused, sizeof(Cell));
}

static int32_t end_of_chunk(int32_t coordinate, int32_t limit) {
    int32_t end = (chunk_of_cell(coordinate) + 1) * CHUNK_SIDE;
    return end < limit ? end : limit;
}

static void store_block(Filler *filler, Element data, CellBox box, Cell *cells) {
    int32_t width = box.right - box.left;
    for (CellBox part = box; width > 0 && part.top < box.bottom; part.top = part.bottom) {
        part.bottom = end_of_chunk(part.top, box.bottom);
        for (part.left = box.left; part.left < box.right; part.left = part.right) {
            part.right = end_of_chunk(part.left, box.right);
            Cell *run = cells + (ptrdiff_t)(part.top - box.top) * width + (part.left - box.left);
            if (!store_part(filler, data, part, run, width)) return;
        }
    }
}

static int32_t read_place(Element element, const char *name) {
    return element_int(element, name, -CELL_FARTHEST, CELL_FARTHEST, 0);
}

// `holder` gives the size.
static void read_block(Filler *filler, Element holder, Element data, int32_t x, int32_t y) {
    const TileMap *map = filler->tiled->map;
    int32_t width = element_int(holder, "width", 0, CELL_FARTHEST, map->width);
    int32_t height = element_int(holder, "height", 0, CELL_FARTHEST, map->height);
    CellBox box = {filler->x + x, filler->y + y, filler->x + x + width, filler->y + y + height};
    if (box.left < -CELL_FARTHEST || box.top < -CELL_FARTHEST || box.right > CELL_FARTHEST ||
        box.bottom > CELL_FARTHEST) {
        element_report(holder, DIO_ERROR_LIMIT,
                       "these cells are more than %d from the origin; move them nearer",
                       CELL_FARTHEST);
        return;
    }
    Cell *cells = cell_data_decode(data, filler->encoding, (uint64_t)width * (uint64_t)height);
    if (cells) store_block(filler, data, box, cells);
}

static void measure_chunk(MapLayer *layer, const CellChunk *chunk) {
    Cell columns[CHUNK_SIDE] = {0};
    int32_t left = 0, top = -1, right = CHUNK_SIDE, bottom = 0;
    for (int32_t y = 0; y < CHUNK_SIDE; y++) {
        const Cell *row = chunk->cells + y * CHUNK_SIDE;
        uint32_t count = 0;
        for (int32_t x = 0; x < CHUNK_SIDE; x++) {
            columns[x] |= row[x];
            count += row[x] != 0;
        }
        layer->used_count += count;
        if (count > 0 && top < 0) top = y;
        if (count > 0) bottom = y + 1;
    }
    while (left < right && !columns[left]) left++;
    while (left < right && !columns[right - 1]) right--;
    int32_t x = chunk->x * CHUNK_SIDE, y = chunk->y * CHUNK_SIDE;
    layer->used = cell_box_union(layer->used, (CellBox){x + left, y + top, x + right, y + bottom});
}

// An infinite layer without chunks has a <data> with nothing in it.
static bool is_blank(Element data) {
    if (!element_is_xml(data)) return !data.node;
    const char *text = element_as_text(data);
    return text[strspn(text, " \t\r\n")] == '\0';
}

void layer_cells_read(Element element, MapLayer *layer) {
    bool is_xml = element_is_xml(element);
    Element data = element_member(element, "data"), holder = is_xml ? data : element;
    if (is_xml) element_note_unknown(data, "encoding compression chunk");
    Filler filler = {tiled_of(element), layer, .encoding = cell_data_encoding(holder)};
    filler.x = read_place(element, "x");
    filler.y = read_place(element, "y");
    if (!is_blank(data)) {
        read_block(&filler, element, data, read_place(element, "startx"),
                   read_place(element, "starty"));
    }
    EACH_ITEM(chunk, holder, "chunk", "chunks") {
        element_require(chunk, "width");
        element_require(chunk, "height");
        if (!is_xml) element_require(chunk, "data");
        read_block(&filler, chunk, is_xml ? chunk : element_member(chunk, "data"),
                   read_place(chunk, "x"), read_place(chunk, "y"));
    }
    for (uint32_t i = 0; i < layer->cells.count; i++) measure_chunk(layer, &layer->cells.chunks[i]);
    if (filler.unknown_count == 0) return;
    element_note(element, "tile-unknown",
                 "in the layer \"%.80s\", cells that name a tile which no tileset has are left "
                 "empty: %" PRIu64 " in all, the first with gid %u at (%d, %d)",
                 layer->name, filler.unknown_count, filler.unknown_gid, filler.unknown_x,
                 filler.unknown_y);
}
