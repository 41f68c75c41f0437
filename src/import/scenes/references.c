#include "import/scenes/references.h"

#include "asset/trigger_word.h"
#include "core/error.h"
#include "core/field.h"
#include "core/path_parts.h"

const char *const item_kind_names[] = {"group",       "model",      "scene",
                                       "effect",      "camera",     "directional_light",
                                       "point_light", "spot_light", "ambient_light"};

static bool ends_in(const char *path, const char *ending) {
    return text_equal_ignoring_case(path_ending(path), ending);
}

DioSceneItemKind item_kind_of_path(const char *path) {
    if (ends_in(path, ".dioscene")) return DIO_ITEM_SCENE;
    return ends_in(path, ".diofx") ? DIO_ITEM_EFFECT : DIO_ITEM_MODEL;
}

DioSceneItemKind item_kind_read(Json item, AssetReference file) {
    Json given = json_member(item, "kind");
    DioSceneItemKind kind =
        (DioSceneItemKind)json_as_choice(given, item_kind_names, COUNT_OF(item_kind_names),
                                         file.path ? item_kind_of_path(file.path) : DIO_ITEM_GROUP);
    if ((item_asset_type(kind) != DIO_ASSET_AUTO) != (file.path != NULL)) {
        json_report_invalid(given, "an item of this kind %s",
                            file.path ? "takes no \"file\"" : "needs a \"file\"");
    }
    return kind;
}

DioAssetType item_asset_type(DioSceneItemKind kind) {
    switch (kind) {
    case DIO_ITEM_MODEL: return DIO_ASSET_MODEL;
    case DIO_ITEM_SCENE: return DIO_ASSET_SCENE;
    case DIO_ITEM_EFFECT: return DIO_ASSET_EFFECT;
    default: return DIO_ASSET_AUTO;
    }
}

DioAssetType material_asset_type(const char *path) {
    return ends_in(path, ".diomat") ? DIO_ASSET_MODEL : DIO_ASSET_DATA;
}

bool uniform_names_an_image(Json uniform) {
    return json_kind(uniform) == JSON_KIND_OBJECT ||
           (json_kind(uniform) == JSON_KIND_TEXT && json_as_text(uniform).chars[0] != '#');
}

typedef struct Visit {
    SceneReferenceVisitor visitor;
    void *context;
    Arena arena;
    JsonDocument json;
} Visit;

static void offer(Visit *visit, AssetReference reference, DioAssetType type) {
    if (visit->json.failed || !reference.path || !reference.path[0]) return;
    visit->json.failed = !visit->visitor(visit->context, reference, type, visit->json.error);
}

static bool says_trigger(Json word) {
    return json_kind(word) == JSON_KIND_TEXT && is_trigger_word(json_as_text(word).chars);
}

// An override need not say that its node is a trigger, since the model may.
static void visit_settings(Visit *visit, Json object, bool is_override) {
    JSON_EACH_MEMBER(member, object) {
        if (!field_names_match(json_key(member).chars, "material")) continue;
        AssetReference material = reference_read(member, &visit->arena);
        if (material.path) offer(visit, material, material_asset_type(material.path));
    }
    JSON_EACH_MEMBER(uniform, json_member(object, "uniforms")) {
        if (uniform_names_an_image(uniform))
            offer(visit, reference_read(uniform, &visit->arena), DIO_ASSET_IMAGE);
    }
    Json properties = json_member(object, "properties");
    Json to = json_member(properties, "to"), class_name = json_member(properties, "class");
    bool is_trigger = says_trigger(class_name) || says_trigger(json_member(object, "name")) ||
                      (is_override && !json_exists(class_name));
    if (is_trigger && json_kind(to) == JSON_KIND_TEXT)
        offer(visit, (AssetReference){.path = json_as_text(to).chars}, DIO_ASSET_AUTO);
}

// The recursion is no deeper than TAPE_DEEPEST.
static void visit_items(Visit *visit, Json items) {
    JSON_EACH_ITEM(item, items) {
        AssetReference file = reference_read(json_member(item, "file"), &visit->arena);
        offer(visit, file, item_asset_type(item_kind_read(item, file)));
        visit_settings(visit, item, false);
        JSON_EACH_ITEM(override, json_member(item, "overrides"))
        visit_settings(visit, override, true);
        visit_items(visit, json_member(item, "children"));
    }
}

bool scene_visit_references(const ImportRequest *request, SceneReferenceVisitor visitor,
                            void *context, DioError *error) {
    Visit visit = {.visitor = visitor, .context = context};
    Bytes text;
    bool done = import_read_source(request, &visit.arena, &text, error);
    if (done) {
        if (json_parse(&visit.json, text, SCENE_ADVICE, error)) {
            visit.json.source = text;
            Json root = json_root(&visit.json);
            if (json_version(root, SCENE_VERSION) != 0)
                visit_items(&visit, json_member(root, "items"));
        }
        done = !visit.json.failed;
        if (!done) error_prefix(error, request->path);
        json_release(&visit.json);
    }
    arena_release(&visit.arena);
    return done;
}
