#include "render/particle_frames.h"

enum { QUADS_A_JOB = 4096 };

typedef struct Filling {
    QuadFrames *frames;
    const ParticleQuad *quads;
    uint32_t count;
    bool joins;
} Filling;

static DioVec3 edge(const ParticleQuad *quad, int from, int to) {
    return vec3_sub(quad->corners[to].position, quad->corners[from].position);
}

static DioVec3 tangent_of(const ParticleQuad *quad) {
    DioVec3 both = vec3_add(edge(quad, TOP_LEFT, TOP_RIGHT), edge(quad, BOTTOM_LEFT, BOTTOM_RIGHT));
    return vec3_normalize(both, (DioVec3){1, 0, 0});
}

static bool are_joined(const ParticleQuad *left, const ParticleQuad *right) {
    return vec3_equal(left->corners[TOP_RIGHT].position, right->corners[TOP_LEFT].position) &&
           vec3_equal(left->corners[BOTTOM_RIGHT].position, right->corners[BOTTOM_LEFT].position);
}

// `up` may have no length, at a ribbon's tip.
static ParticleFrame frame_between(DioVec3 tangent, DioVec3 neighbours, DioVec3 up,
                                   DioVec3 normal) {
    tangent = vec3_normalize(vec3_add(tangent, neighbours), tangent);
    return (ParticleFrame){vec3_normalize(vec3_cross(tangent, up), normal), tangent};
}

static void fill(void *context, uint32_t begin, uint32_t end) {
    const Filling *filling = context;
    for (uint32_t i = begin; i < end; i++) {
        const ParticleQuad *quad = &filling->quads[i];
        DioVec3 up_left = edge(quad, BOTTOM_LEFT, TOP_LEFT);
        DioVec3 up_right = edge(quad, BOTTOM_RIGHT, TOP_RIGHT), tangent = tangent_of(quad);
        DioVec3 normal =
            vec3_normalize(vec3_cross(tangent, vec3_add(up_left, up_right)), (DioVec3){0, 0, 1});
        ParticleFrame left = {normal, tangent}, right = left;
        if (filling->joins && i > 0 && are_joined(quad - 1, quad))
            left = frame_between(tangent, tangent_of(quad - 1), up_left, normal);
        if (filling->joins && i + 1 < filling->count && are_joined(quad, quad + 1))
            right = frame_between(tangent, tangent_of(quad + 1), up_right, normal);
        filling->frames[i] = (QuadFrames){{left, left, right, right}};
    }
}

void particle_frames_fill(QuadFrames *frames, const ParticleQuad *quads, uint32_t count, bool joins,
                          JobPool *jobs) {
    jobs_run(jobs, count, QUADS_A_JOB, fill, &(Filling){frames, quads, count, joins});
}
