#include "import/cooked/binary.h"

#include "import/scan.h"

#include <inttypes.h>
#include <string.h>

void cooked_report_damage(DioError *error, uint64_t offset, const char *format, ...) {
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    text_format_list(cause, sizeof cause, format, arguments);
    va_end(arguments);
    error_format(error, DIO_ERROR_INVALID,
                 "byte %" PRIu64
                 ": %s; the file is damaged, so import its source again with --force",
                 offset, cause);
}

bool cooked_read_header(Bytes bytes, uint32_t newest, void *header, size_t size, DioError *error) {
    size_t version_at = offsetof(BinaryHeader, version);
    uint32_t version = 0;
    if (bytes.size >= version_at + sizeof version) {
        memcpy(&version, bytes.data + version_at, sizeof version);
    }
    if (version > newest) {
        return error_set(error, DIO_ERROR_UNSUPPORTED,
                         "its version is %u, from a newer Diorama than %s, which reads up to %u; "
                         "update Diorama",
                         version, dio_version(), newest);
    }
    if (bytes.size < size) return cooked_damaged(error, bytes.size, "it ends within its header");
    if (version == 0) return cooked_damaged(error, version_at, "its version is 0");
    static const uint8_t zeros[8];
    if (memcmp(bytes.data + offsetof(BinaryHeader, zero), zeros, 4) != 0 ||
        memcmp(bytes.data + size - sizeof zeros, zeros, sizeof zeros) != 0) {
        return cooked_damaged(error, offsetof(BinaryHeader, zero), "a reserved field is not 0");
    }
    memcpy(header, bytes.data, size);
    return true;
}

bool cooked_check_size(Bytes bytes, uint64_t size, DioError *error) {
    if (size > bytes.size) {
        return cooked_damaged(error, bytes.size, "it ends before all that its header counts");
    }
    return size == bytes.size ||
           cooked_damaged(error, size, "it goes on after all that its header counts");
}

bool cooked_check_finite(const Import *import, Bytes bytes, const float *numbers, size_t count,
                         const char *what, DioError *error) {
    if (!numbers || scan_all_finite(numbers, count, import->simd)) return true;
    while (isfinite(*numbers)) numbers++;
    return cooked_damaged(error, (uint64_t)((const uint8_t *)numbers - bytes.data),
                          "one of the %s is NaN or infinite", what);
}
