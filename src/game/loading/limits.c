// A set's limits. Loads on other threads and loaded assets point at them, so a change makes a new
// copy and the old ones stay.
#include "core/limits.h"

#include "core/options.h"
#include "game/assets.h"

typedef struct KeptLimits {
    DioLimits limits;
    const struct KeptLimits *earlier;
} KeptLimits;

static bool set_limits(DioAssets *assets, const DioLimits *given, DioError *error) {
    DioLimits limits;
    if (!options_read(&limits_table, given, &limits, error)) return false;
    const KeptLimits *kept = assets->kept_limits;
    while (kept && !options_are_equal(&kept->limits, &limits)) kept = kept->earlier;
    if (!kept) {
        KeptLimits *added = ARENA_NEW(&assets->limits_arena, KeptLimits, 1);
        if (!added) return error_no_memory(error);
        *added = (KeptLimits){limits, assets->kept_limits};
        kept = assets->kept_limits = added;
    }
    assets->files.limits = &kept->limits;
    return true;
}

bool dio_assets_set_limits(DioAssets *assets, const DioLimits *limits, DioError *error) {
    DioError failure;
    bool done = assets ? set_limits(assets, limits, &failure)
                       : error_set(&failure, DIO_ERROR_ARGUMENT, "%s: assets is NULL", __func__);
    return done || assets_report(assets, &failure, error);
}

bool dio_assets_get_limits(const DioAssets *assets, DioLimits *limits, DioError *error) {
    DioError failure;
    DioLimits defaults = dio_limits();
    const DioLimits *now = assets && assets->files.limits ? assets->files.limits : &defaults;
    bool done = assets && limits ? options_write(&limits_table, now, limits, &failure)
                                 : error_set(&failure, DIO_ERROR_ARGUMENT,
                                             "%s: assets or limits is NULL", __func__);
    return done || assets_report(assets, &failure, error);
}
