#include "import/gltf/gltf.h"

#include "core/json_nesting.h"
#include "import/gltf/steps.h"

#define UPGRADE "export it again as glTF 2.0, or convert it with gltf-pipeline"

bool gltf_recognises(Bytes content) {
    return (content.size >= 4 && memcmp(content.data, "glTF", 4) == 0) ||
           json_opens_object(content);
}

// Version 1.0 keeps its things in objects by name, and need not say which version it is.
static bool looks_like_version_1(Json root) {
    return json_kind(json_member(root, "nodes")) == JSON_KIND_OBJECT ||
           json_kind(json_member(root, "meshes")) == JSON_KIND_OBJECT;
}

static double version_number(Json version) {
    if (json_kind(version) != JSON_KIND_TEXT) return json_as_double(version, 0);
    char major_and_minor[4];
    double number = 0;
    text_format(major_and_minor, sizeof major_and_minor, "%s", json_as_text(version).chars);
    return text_to_double(major_and_minor, &number) ? number : 0;
}

static bool check_version(Gltf *gltf) {
    Json asset = json_member(gltf->root, "asset"), version = json_member(asset, "version");
    if (!json_exists(version) && looks_like_version_1(gltf->root)) {
        return json_fail(gltf->root, DIO_ERROR_UNSUPPORTED, "byte 0: it is glTF 1.0; " UPGRADE);
    }
    if (!json_exists(version)) {
        return json_fail(
            gltf->root, DIO_ERROR_INVALID,
            "asset.version: it is missing, so this is JSON but not glTF, nor a block model with "
            "\"elements\" or a \"parent\"; name a file that an exporter wrote");
    }
    double number = version_number(version);
    if (!(number > 0)) return json_invalid(version, "it must be a version such as \"2.0\"");
    if (number < 2 || number >= 3) {
        return json_fail(version, DIO_ERROR_UNSUPPORTED, "it is glTF %.1f; %s", number,
                         number < 2 ? UPGRADE : "export it again as glTF 2.0");
    }
    Json least = json_member(asset, "minVersion");
    if (version_number(least) > 2) {
        return json_fail(least, DIO_ERROR_UNSUPPORTED,
                         "it needs a reader of glTF %.1f; export it again as glTF 2.0",
                         version_number(least));
    }
    return gltf_ok(gltf);
}

static bool read_document(Gltf *gltf) {
    gltf->root = json_root(&gltf->document);
    return check_version(gltf) && gltf_check_extensions(gltf) && gltf_read_buffers(gltf) &&
           gltf_list_accessors(gltf) && gltf_read_materials(gltf) && gltf_read_lights(gltf) &&
           gltf_read_cameras(gltf) && gltf_read_nodes(gltf) && gltf_settle_winding(gltf) &&
           gltf_read_clips(gltf);
}

bool gltf_read(Import *import, DioError *error) {
    Gltf gltf = {.import = import,
                 .prefab = import->prefab,
                 .keep = &import->prefab->arena,
                 .scratch = &import->scratch};
    Bytes json;
    if (!gltf_open_container(&gltf, &json, error)) return false;
    import->source->spent = json.size;
    bool done = json_parse_within(import->request->files.limits, &gltf.document, json,
                                  "export the model again", error) &&
                read_document(&gltf);
    json_release(&gltf.document);
    return done;
}
