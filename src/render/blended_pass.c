#include "render/blended_pass.h"

static bool particles_are_due(const BlendedPass *pass, uint32_t key) {
    const uint32_t *next = particle_pass_next_key(pass->particles);
    return next && *next <= key;
}

// Whether anything else lies beyond a mesh that has this sort key.
static bool is_due(const BlendedPass *pass, uint32_t key) {
    return billboard_pass_is_due(pass->billboards, key) || particles_are_due(pass, key);
}

static bool draw_due(const BlendedPass *pass, uint32_t key) {
    while (particles_are_due(pass, key)) {
        if (!billboard_pass_draw_due(pass->billboards, pass->resources,
                                     *particle_pass_next_key(pass->particles), pass->error) ||
            !particle_pass_draw_next(pass->particles, pass->resources, pass->error))
            return false;
    }
    return billboard_pass_draw_due(pass->billboards, pass->resources, key, pass->error);
}

// A draw of meshes is cut in two wherever something else lies between them.
static bool draw_among_meshes(const BlendedPass *pass, MeshRange range) {
    const SortItem *mesh = range.list->blended.items;
    Draw piece;
    DrawList of_piece = *range.list;
    of_piece.draws.items = &piece;
    for (uint32_t i = range.first; i < range.end; i++) {
        Draw whole = range.list->draws.items[i];
        const Material *material = range.list->batches.items[whole.batch].part->material;
        uint32_t sides = material_draws_sides_in_turn(material) ? 2 : 1;
        uint32_t end = whole.first + whole.count;
        for (piece = whole; piece.first < end; piece.first += piece.count) {
            if (!draw_due(pass, mesh->key)) return false;
            piece.count = 0;
            for (; piece.first + piece.count < end && !is_due(pass, mesh->key); mesh++)
                piece.count += sides;
            MeshRange one = {&of_piece, 0, 1, range.needs, range.filter};
            if (!mesh_pass_draw_range(pass->meshes, pass->resources, one, pass->error))
                return false;
            pass->stats->mesh_draw_calls += piece.first != whole.first;
        }
    }
    return true;
}

bool blended_pass_draw(const BlendedPass *pass, MeshRange range) {
    if (pass->billboards->list.blended.count == 0 && !particle_pass_next_key(pass->particles)) {
        return draw_due(pass, UINT32_MAX) &&
               mesh_pass_draw_range(pass->meshes, pass->resources, range, pass->error);
    }
    return draw_among_meshes(pass, range) && draw_due(pass, UINT32_MAX);
}
