// The `crowd` and `sprites` cases through raylib. CMakeLists.txt says how to run it.
#include "driver.h"

#include <raylib.h>
#include <raymath.h>
#include <rlgl.h>

#include <GL/gl.h>

#include <math.h>

enum { MODELS = 1000, SPRITES = 100000, SIDE = 32, COLUMNS = 4, ATLAS = SIDE * COLUMNS };

static const Color background = {0x2B, 0x34, 0x42, 255};

typedef struct Crowd {
    RenderTexture2D target;
    Camera3D camera;
    Model model;
    ModelAnimation clip;
    int count;
    float last_keyframe;
    float *keyframes; // raylib resamples clips at 60 Hz, so an iteration adds 1.
    Vector3 *positions;
} Crowd;

typedef struct Sprites {
    RenderTexture2D target;
    Texture2D atlas;
    int count, steps;
    Vector2 *corners[2]; // in even and in odd steps
} Sprites;

// raylib leaves the skinning shader to the game. This one does no more than an unlit model needs.
static const char skinning_shader_format[] =
    "#version 330\n"
    "in vec3 vertexPosition;\n"
    "in vec2 vertexTexCoord;\n"
    "in vec4 vertexBoneIndices, vertexBoneWeights;\n"
    "uniform mat4 mvp, boneMatrices[%u];\n"
    "out vec2 fragTexCoord;\n"
    "vec3 influence(float bone, float weight) {\n"
    "    return weight * (boneMatrices[int(bone)] * vec4(vertexPosition, 1.0)).xyz;\n"
    "}\n"
    "void main() {\n"
    "    vec3 skinned = influence(vertexBoneIndices.x, vertexBoneWeights.x) +\n"
    "                   influence(vertexBoneIndices.y, vertexBoneWeights.y) +\n"
    "                   influence(vertexBoneIndices.z, vertexBoneWeights.z) +\n"
    "                   influence(vertexBoneIndices.w, vertexBoneWeights.w);\n"
    "    fragTexCoord = vertexTexCoord;\n"
    "    gl_Position = mvp * vec4(skinned, 1.0);\n"
    "}\n";

// raylib's default shaders also carry vertex colours, which this case does not need.
static const char rigid_shader[] = "#version 330\n"
                                   "in vec3 vertexPosition;\n"
                                   "in vec2 vertexTexCoord;\n"
                                   "uniform mat4 mvp;\n"
                                   "out vec2 fragTexCoord;\n"
                                   "void main() {\n"
                                   "    fragTexCoord = vertexTexCoord;\n"
                                   "    gl_Position = mvp * vec4(vertexPosition, 1.0);\n"
                                   "}\n";

static const char unlit_shader[] = "#version 330\n"
                                   "in vec2 fragTexCoord;\n"
                                   "uniform sampler2D texture0;\n"
                                   "out vec4 color;\n"
                                   "void main() { color = texture(texture0, fragTexCoord); }\n";

static Model load_model(const char *path, bool skin_on_gpu) {
    Model model = LoadModel(path);
    require(model.meshCount > 0 && model.skeleton.boneCount > 0, "no skinned model in that file");
    bool built_for_gpu = !model.meshes[0].animVertices;
    require(built_for_gpu == skin_on_gpu, "this raylib was built for the other --path");

    const char *vertex_shader =
        skin_on_gpu ? TextFormat(skinning_shader_format, model.skeleton.boneCount) : rigid_shader;
    Shader shader = LoadShaderFromMemory(vertex_shader, unlit_shader);
    require(IsShaderValid(shader) && shader.id != rlGetShaderIdDefault(), "a shader was refused");
    for (int i = 0; i < model.materialCount; i++) model.materials[i].shader = shader;
    return model;
}

static ModelAnimation load_walk(const char *path) {
    int count = 0, walk = 0;
    ModelAnimation *clips = LoadModelAnimations(path, &count);
    while (walk < count && !TextIsEqual(clips[walk].name, "Walk")) walk++;
    require(walk < count, "the model has no clip named Walk");
    return clips[walk];
}

// In a square, a model's diagonal apart.
static void place_crowd(Crowd *crowd) {
    BoundingBox box = GetModelBoundingBox(crowd->model);
    float spacing = Vector3Distance(box.min, box.max);
    int columns = (int)ceil(sqrt(crowd->count));
    float middle = (float)(columns - 1) / 2, spread = spacing * (float)columns / 32;
    crowd->last_keyframe = (float)(crowd->clip.keyframeCount - 1);
    crowd->keyframes = allocate((size_t)crowd->count, sizeof *crowd->keyframes);
    crowd->positions = allocate((size_t)crowd->count, sizeof *crowd->positions);
    for (int i = 0; i < crowd->count; i++) {
        Vector3 place = {(float)(i % columns) - middle, 0, (float)(i / columns) - middle};
        crowd->positions[i] = Vector3Scale(place, spacing);
        crowd->keyframes[i] = crowd->last_keyframe * (float)fmod(i * 0.618034, 1.0);
    }
    crowd->camera = (Camera3D){.position = {0, 37 * spread, 37 * spread}, .up.y = 1, .fovy = 45};
    rlSetClipPlanes(spacing / 2, 110 * spread);
}

// Nothing is presented, so neither a swap nor a frame cap counts against raylib.
static void draw_crowd(void *state) {
    Crowd *crowd = state;
    BeginTextureMode(crowd->target);
    ClearBackground(background);
    BeginMode3D(crowd->camera);
    for (int i = 0; i < crowd->count; i++) {
        crowd->keyframes[i] = fmodf(crowd->keyframes[i] + 1, crowd->last_keyframe);
        UpdateModelAnimation(crowd->model, crowd->clip, crowd->keyframes[i]);
        DrawModel(crowd->model, crowd->positions[i], 1, WHITE);
    }
    EndMode3D();
    EndTextureMode();
    glFinish();
}

static Result run_crowd(const Options *options, RenderTexture2D target) {
    rlEnableBackfaceCulling();
    rlDisableColorBlend();
    Crowd crowd = {.target = target,
                   .model = load_model(options->model, same(options->path, "gpu")),
                   .clip = load_walk(options->model),
                   .count = sized(options, MODELS)};
    place_crowd(&crowd);
    Result result = measure(options, draw_crowd, &crowd);
    result.items = crowd.count;
    result.draw_calls = result.items * crowd.model.meshCount; // DrawModel makes one a mesh
    return result;
}

static Texture2D make_atlas(void) {
    static Color pixels[ATLAS][ATLAS];
    for (int i = 0; i < ATLAS * ATLAS; i++) {
        int x = i % ATLAS, y = i / ATLAS, dx = x % SIDE - SIDE / 2, dy = y % SIDE - SIDE / 2;
        if (dx * dx + dy * dy < SIDE * SIDE / 4)
            pixels[y][x] = (Color){(unsigned char)(x * 2), (unsigned char)(y * 2), 255, 255};
    }
    return LoadTextureFromImage(
        (Image){pixels, ATLAS, ATLAS, 1, PIXELFORMAT_UNCOMPRESSED_R8G8B8A8});
}

static void draw_sprites(void *state) {
    Sprites *sprites = state;
    const Vector2 *corners = sprites->corners[++sprites->steps % 2];
    BeginTextureMode(sprites->target);
    ClearBackground(background);
    for (int i = 0; i < sprites->count; i++) {
        Rectangle frame = {(float)(i % COLUMNS * SIDE), (float)(i / COLUMNS % COLUMNS * SIDE), SIDE,
                           SIDE};
        DrawTextureRec(sprites->atlas, frame, corners[i], WHITE);
    }
    EndTextureMode();
    glFinish();
}

static Result run_sprites(const Options *options, RenderTexture2D target) {
    Sprites sprites = {target, make_atlas(), .count = sized(options, SPRITES)};
    sprites.corners[0] = allocate(2 * (size_t)sprites.count, sizeof(Vector2));
    sprites.corners[1] = sprites.corners[0] + sprites.count;
    for (int i = 0; i < 2 * sprites.count; i++) {
        sprites.corners[i % 2][i / 2] =
            (Vector2){(float)(i * 37 % 3200) / 100, (float)(i * 91 % 3199) / 100};
    }
    int batch_size = options->batch ? options->batch : RL_DEFAULT_BATCH_BUFFER_ELEMENTS;
    rlRenderBatch batch = rlLoadRenderBatch(1, batch_size);
    rlSetRenderBatchActive(&batch);
    rlSetBlendMode(RL_BLEND_ALPHA_PREMULTIPLY);
    Result result = measure(options, draw_sprites, &sprites);
    rlSetRenderBatchActive(NULL);
    rlUnloadRenderBatch(batch);
    result.items = sprites.count;
    result.draw_calls = (sprites.count + batch_size - 1) / batch_size;
    return result;
}

static void save_picture(RenderTexture2D target, const char *path) {
    Image picture = LoadImageFromTexture(target.texture);
    ImageFlipVertical(&picture);
    require(ExportImage(picture, path), "cannot write the picture");
    UnloadImage(picture);
}

int main(int argc, char **argv) {
    const char *usage = "usage: raylib-driver crowd --model FILE --path gpu|cpu [--pixels N] ...\n"
                        "       raylib-driver sprites [--batch QUADS] ...\n"
                        "and then [--iterations N] [--size FACTOR] [--picture PNG]";
    Options options = read_options(argc, argv, usage);
    bool is_crowd = same(options.name, "crowd");
    require(is_crowd ? options.model && (same(options.path, "gpu") || same(options.path, "cpu"))
                     : same(options.name, "sprites"),
            usage);
    SetTraceLogLevel(LOG_NONE); // raylib logs to stdout, where only the result belongs.
    SetConfigFlags(FLAG_WINDOW_HIDDEN);
    InitWindow(64, 64, options.name);
    require(IsWindowReady(), "no display; run it under xvfb-run");
    RenderTexture2D target = LoadRenderTexture(options.pixels, options.pixels);
    Result result = (is_crowd ? run_crowd : run_sprites)(&options, target);
    if (options.picture) save_picture(target, options.picture);
    report(&options, "raylib " RAYLIB_VERSION, &result);
    CloseWindow();
    return 0;
}
