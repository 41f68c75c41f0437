#include "import/budget.h"

#include "asset/image_codec.h"
#include "core/error.h"

#include <string.h>

enum { FILES_OF_THE_LARGEST_SIZE = 4 }; // that one load may read

void budget_count_source(Budget *budget, const ImportRequest *request, Bytes bytes) {
    budget->bytes_read += bytes.size;
    budget->bytes_earning += import_stored_size(request, bytes);
}

bool budget_count_file(Budget *budget, const char *path, DioError *error) {
    const DioLimits *limits = budget->files.limits;
    uint64_t size = files_look(files_unrecorded(budget->files), path).size;
    uint64_t largest = limit_of(limits, LIMIT_FILE);
    if (size > largest) return true; // the read refuses it
    if (budget->bytes_read + size > FILES_OF_THE_LARGEST_SIZE * largest) {
        return error_set(error, DIO_ERROR_LIMIT,
                         "%s: with this one, the files of the load come to more than %d times the "
                         "limit on one; split it up%s",
                         path, FILES_OF_THE_LARGEST_SIZE, limit_text(limits, LIMIT_FILE).text);
    }
    const char *identity = files_identity(budget->files, path, budget->counted.arena);
    uint32_t *mark =
        identity ? key_table_value(&budget->counted, identity, strlen(identity)) : NULL;
    if (!mark) return error_no_memory(error);
    if (*mark == NO_INDEX) {
        budget->bytes_earning += files_stored_size(budget->files, path, size);
    } else if (!budget_spend(budget, size, 1)) {
        return error_set(error, DIO_ERROR_LIMIT,
                         "%s: it would be read too many times over; name it once%s", path,
                         budget_way_out(budget).text);
    }
    *mark = 0;
    budget->bytes_read += size;
    return true;
}

uint64_t budget_left(const Budget *budget) {
    return limit_after_reading(budget->files.limits, LIMIT_DECODED, budget->bytes_earning) -
           budget->bytes_built;
}

bool budget_spend(Budget *budget, uint64_t count, uint64_t size) {
    uint64_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > budget_left(budget)) return false;
    budget->bytes_built += bytes;
    return true;
}

bool budget_spend_pixels(Budget *budget, Bytes encoded, const Image *image, DioError *error) {
    const DioLimits *limits = budget->files.limits;
    budget->pixel_bytes += image_decoding_size(encoded, image);
    if (budget->pixel_bytes <= limit_after_reading(limits, LIMIT_PIXELS, budget->bytes_earning))
        return true;
    return error_set(error, DIO_ERROR_LIMIT,
                     "with these %ux%u pixels, decoding the images takes %llu MiB, which is too "
                     "much for files of this size; scale them down%s",
                     image->width, image->height, (unsigned long long)(budget->pixel_bytes >> 20),
                     limit_text(limits, LIMIT_PIXELS).text);
}
