// The public function that confines loading.
#include "core/confinement.h"
#include "game/assets.h"
#include "game/loading/places.h"

static bool confine(DioAssets *assets, const char *folder, DioError *error) {
    if (!assets || !folder || !folder[0]) {
        return error_set(error, DIO_ERROR_ARGUMENT, "%s",
                         "dio_assets_confine: assets is NULL, or the folder is NULL or empty");
    }
    char beside[PATH_CAPACITY];
    if (place_beside_program((Files){0}, folder, beside)) folder = beside;
    const Confinement *wider =
        confinement_add(assets->files.confinement, folder, &assets->confinements, error);
    if (!wider) return false;
    assets->files.confinement = wider;
    assets->registry.file_changes++; // so that live reload takes it up
    return true;
}

bool dio_assets_confine(DioAssets *assets, const char *folder, DioError *error) {
    DioError failure;
    return confine(assets, folder, &failure) || assets_report(assets, &failure, error);
}
