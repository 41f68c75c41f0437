// One call for a game's assets, loose while it is made and packed once it is shipped.
#include "core/files.h"
#include "core/folder.h"
#include "game/app.h"

#include <diorama/pack.h>

static bool find_places(const char *name, char folder[PATH_CAPACITY], char pack[PATH_CAPACITY],
                        DioError *error) {
    char program[PATH_CAPACITY] = "";
    bool is_relative = name[0] != '/';
    if (is_relative && !folder_of_program(program))
        return error_set(error, DIO_ERROR_IO,
                         "%s: the program's own folder is unknown; give an absolute path", name);
    size_t length =
        text_format(folder, PATH_CAPACITY, "%s%s%s", program, is_relative ? "/" : "", name);
    while (length > 1 && length < PATH_CAPACITY && folder[length - 1] == '/')
        folder[--length] = '\0';
    return text_format(pack, PATH_CAPACITY, "%s.diopack", folder) < PATH_CAPACITY ||
           error_set(error, DIO_ERROR_LIMIT, "%s", "dio_app_open_assets: the path is too long");
}

static bool open_assets(DioApp *app, const char *name, DioError *error) {
    if (!name || !name[0])
        return error_set(error, DIO_ERROR_ARGUMENT, "%s",
                         "dio_app_open_assets: name is NULL or empty");
    char folder[PATH_CAPACITY], pack[PATH_CAPACITY];
    if (!find_places(name, folder, pack, error)) return false;
    DioAssets *assets = dio_app_assets(app);
    Files disk = {0};
    if (files_look(disk, folder).kind == FILE_FOLDER)
        return dio_app_set_live_reload(app, true, error) &&
               dio_assets_set_folder(assets, DIO_ASSET_AUTO, folder, error);
    if (!files_exist(disk, pack))
        return error_set(error, DIO_ERROR_NOT_FOUND,
                         "%s: there is no such pack, nor a folder %s; the game needs one of them",
                         pack, folder);
    if (!dio_pack_mount(assets, pack, NULL, error)) return false;
    if (dio_assets_set_folder(assets, DIO_ASSET_AUTO, folder, error)) return true;
    dio_pack_unmount(assets, pack, NULL);
    return false;
}

bool dio_app_open_assets(DioApp *app, const char *name, DioError *error) {
    DioError failure;
    return (app_require(app, __func__, &failure) && open_assets(app, name, &failure)) ||
           app_report(app, &failure, error);
}
