#include "asset/image_codec.h"

#include "core/array.h"
#include "core/error.h"
#include "core/limits.h"

#include <errno.h>
#include <spng.h>
#include <stdlib.h>
#include <string.h>
#include <turbojpeg.h>
#include <webp/decode.h>

enum { LARGEST_PNG_METADATA = 64 << 20 };

// The most pixels that a byte can hold. Deflate makes 1,032 bytes of one, and a PNG has 8 pixels in
// each of those. A JPEG spends a bit on each block, which stands for 16x16 pixels at most.
enum { PNG_PIXELS_A_BYTE = 1032 * 8, JPEG_PIXELS_A_BYTE = 256 * 8 };

// Smaller images are left to their decoders, which say more exactly what is wrong.
enum { FEWEST_DOUBTED_PIXELS = 1 << 22 };

static size_t pixel_bytes(const Image *image) { return (size_t)image->width * image->height * 4; }

// All three libraries report some failed allocations as damage; errno tells the two apart.
static bool fail_in_decoder(const char *format, const char *cause, DioError *error) {
    if (errno == ENOMEM) return error_no_memory(error);
    return error_set(error, DIO_ERROR_INVALID, "the %s is damaged (%s); save it again", format,
                     cause);
}

// Each reader fills in the size and, unless `pixels` is NULL, decodes into them.

static bool read_png(Bytes encoded, Image *image, uint8_t *pixels, DioError *error) {
    spng_ctx *decoder = spng_ctx_new(0);
    if (!decoder) return error_no_memory(error);
    struct spng_ihdr header = {0};
    spng_set_chunk_limits(decoder, LARGEST_PNG_METADATA, LARGEST_PNG_METADATA);
    int status = spng_set_png_buffer(decoder, encoded.data, encoded.size);
    if (status == 0) status = spng_get_ihdr(decoder, &header);
    if (status == 0 && pixels) {
        status = spng_decode_image(decoder, pixels, pixel_bytes(image), SPNG_FMT_RGBA8,
                                   SPNG_DECODE_TRNS);
    }
    spng_ctx_free(decoder);
    if (status != 0) return fail_in_decoder("PNG", spng_strerror(status), error);
    image->width = header.width;
    image->height = header.height;
    return true;
}

// JPEG files hold inks inverted, as Photoshop first wrote them.
static void inks_to_rgba(uint8_t *pixels, size_t size) {
    for (uint8_t *pixel = pixels; pixel < pixels + size; pixel += 4) {
        for (int i = 0; i < 3; i++) pixel[i] = (uint8_t)((pixel[i] * pixel[3] + 127) / 255);
        pixel[3] = 255;
    }
}

static bool fail_in_jpeg(tjhandle decoder, DioError *error) {
    return fail_in_decoder("JPEG", tjGetErrorStr2(decoder), error);
}

// Cameras and editors leave stray bytes and odd headers in files whose pixels are whole.
static bool is_harmless_warning(tjhandle decoder) {
    const char *cause = tjGetErrorStr2(decoder);
    return tjGetErrorCode(decoder) == TJERR_WARNING &&
           (strstr(cause, "extraneous") || strstr(cause, "JFIF revision") ||
            strstr(cause, "Adobe color transform") || strstr(cause, "SOS parameters"));
}

static bool read_jpeg_with(tjhandle decoder, Bytes encoded, Image *image, uint8_t *pixels,
                           DioError *error) {
    // This also reports failure for unusual subsampling, which decodes well, so go by the size.
    int width = 0, height = 0, subsampling = 0, space = 0;
    tjDecompressHeader3(decoder, encoded.data, encoded.size, &width, &height, &subsampling, &space);
    if (width <= 0 || height <= 0) return fail_in_jpeg(decoder, error);
    image->width = (uint32_t)width;
    image->height = (uint32_t)height;
    if (!pixels) return true;

    bool inks = space == TJCS_CMYK || space == TJCS_YCCK;
    int layout = inks ? TJPF_CMYK : TJPF_RGBA;
    int status = tjDecompress2(decoder, encoded.data, encoded.size, pixels, width, 0, height,
                               layout, TJFLAG_LIMITSCANS | TJFLAG_STOPONWARNING);
    if (status != 0 && is_harmless_warning(decoder)) {
        status = tjDecompress2(decoder, encoded.data, encoded.size, pixels, width, 0, height,
                               layout, TJFLAG_LIMITSCANS);
    }
    if (status != 0 && !is_harmless_warning(decoder)) return fail_in_jpeg(decoder, error);
    if (inks) inks_to_rgba(pixels, pixel_bytes(image));
    return true;
}

static bool read_jpeg(Bytes encoded, Image *image, uint8_t *pixels, DioError *error) {
    tjhandle decoder = tjInitDecompress();
    if (!decoder) return error_no_memory(error);
    bool done = read_jpeg_with(decoder, encoded, image, pixels, error);
    tjDestroy(decoder);
    return done;
}

static bool read_webp(Bytes encoded, Image *image, uint8_t *pixels, DioError *error) {
    WebPDecoderConfig config;
    VP8StatusCode status = WebPInitDecoderConfig(&config)
                               ? WebPGetFeatures(encoded.data, encoded.size, &config.input)
                               : VP8_STATUS_INVALID_PARAM;
    if (status == VP8_STATUS_OK && config.input.has_animation) {
        return error_set(error, DIO_ERROR_UNSUPPORTED, "%s",
                         "it is an animated WebP; save one frame of it");
    }
    if (status == VP8_STATUS_OK && pixels) {
        config.output.colorspace = MODE_RGBA;
        config.output.is_external_memory = 1;
        config.output.u.RGBA = (WebPRGBABuffer){pixels, (int)image->width * 4, pixel_bytes(image)};
        status = WebPDecode(encoded.data, encoded.size, &config);
    }
    if (status != VP8_STATUS_OK) {
        return fail_in_decoder(
            "WebP", status == VP8_STATUS_NOT_ENOUGH_DATA ? "it is cut short" : "bad data", error);
    }
    image->width = (uint32_t)config.input.width;
    image->height = (uint32_t)config.input.height;
    return true;
}

typedef struct ImageFormat {
    const char *name;
    size_t offset;
    const char *signature;
    bool (*read)(Bytes encoded, Image *image, uint8_t *pixels, DioError *error); // or NULL
} ImageFormat;

static const ImageFormat formats[] = {
    {"PNG", 0, "\x89PNG", read_png}, {"JPEG", 0, "\xFF\xD8\xFF", read_jpeg},
    {"WebP", 8, "WEBP", read_webp},  {"KTX", 0, "\xABKTX", NULL},
    {"DDS", 0, "DDS ", NULL},        {"GIF", 0, "GIF8", NULL},
    {"AVIF", 4, "ftypavi", NULL},    {"TIFF", 0, "II*", NULL},
    {"Photoshop", 0, "8BPS", NULL},  {"OpenEXR", 0, "v/1\x01", NULL},
    {"BMP", 0, "BM", NULL},
};

static bool has_signature(Bytes encoded, size_t offset, const char *signature) {
    size_t length = strlen(signature);
    return encoded.size >= offset + length && memcmp(encoded.data + offset, signature, length) == 0;
}

static bool read_any(Bytes encoded, Image *image, uint8_t *pixels, DioError *error) {
    errno = 0;
    for (const ImageFormat *format = formats; format < formats + COUNT_OF(formats); format++) {
        if (!has_signature(encoded, format->offset, format->signature)) continue;
        if (format->read) return format->read(encoded, image, pixels, error);
        return error_set(error, DIO_ERROR_UNSUPPORTED,
                         "%s images are not read; save it as PNG, JPEG or WebP", format->name);
    }
    return error_set(error, DIO_ERROR_UNSUPPORTED, "%s",
                     has_signature(encoded, 0, "version https://git-lfs")
                         ? "it is a Git LFS pointer, not the image; run `git lfs pull`"
                         : "it is not a PNG, JPEG or WebP image; save it as one of those");
}

static bool is_png(Bytes encoded) { return has_signature(encoded, 0, "\x89PNG"); }
static bool is_jpeg(Bytes encoded) { return has_signature(encoded, 0, "\xFF\xD8\xFF"); }

// A WebP of one colour takes a few bytes at any size.
static bool check_length(Bytes encoded, const Image *image, DioError *error) {
    uint64_t pixels = (uint64_t)image->width * image->height;
    uint64_t a_byte = is_png(encoded)    ? PNG_PIXELS_A_BYTE
                      : is_jpeg(encoded) ? JPEG_PIXELS_A_BYTE
                                         : 0;
    if (pixels < FEWEST_DOUBTED_PIXELS || a_byte == 0 || pixels / a_byte <= encoded.size)
        return true;
    return error_set(
        error, DIO_ERROR_INVALID,
        "it is damaged or cut short: %zu bytes cannot hold %ux%u pixels; save it again",
        encoded.size, image->width, image->height);
}

bool image_measure_within(const DioLimits *limits, Bytes encoded, Image *image, DioError *error) {
    if (!read_any(encoded, image, NULL, error)) return false;
    uint64_t side = limit_of(limits, LIMIT_IMAGE_SIDE);
    if (image->width <= side && image->height <= side) return check_length(encoded, image, error);
    return error_set(error, DIO_ERROR_LIMIT, "it is %ux%u; scale it down%s", image->width,
                     image->height, limit_text(limits, LIMIT_IMAGE_SIDE).text);
}

bool image_measure(Bytes encoded, Image *image, DioError *error) {
    return image_measure_within(NULL, encoded, image, error);
}

static bool is_opaque_lossy_webp(Bytes encoded) {
    enum { LOSSY = 1 };
    WebPBitstreamFeatures features;
    return has_signature(encoded, 8, "WEBP") && !is_jpeg(encoded) &&
           WebPGetFeatures(encoded.data, encoded.size, &features) == VP8_STATUS_OK &&
           features.format == LOSSY && !features.has_alpha;
}

// A progressive JPEG, a lossless WebP or a WebP's alpha is held whole in the decoder before it is
// written out.
uint64_t image_decoding_size(Bytes encoded, const Image *image) {
    bool is_direct = encoded.size == 0 || is_png(encoded) || is_opaque_lossy_webp(encoded);
    return (uint64_t)pixel_bytes(image) * (is_direct ? 1 : 2);
}

bool image_decode(Bytes encoded, const Image *image, uint8_t *pixels, DioError *error) {
    Image measured = *image;
    return read_any(encoded, &measured, pixels, error);
}

const char *image_ending(Bytes encoded) {
    return is_png(encoded) ? ".png" : is_jpeg(encoded) ? ".jpg" : ".webp";
}

bool image_encode_png(const Image *image, Arena *arena, Bytes *bytes, DioError *error) {
    struct spng_ihdr header = {.width = image->width,
                               .height = image->height,
                               .bit_depth = 8,
                               .color_type = SPNG_COLOR_TYPE_TRUECOLOR_ALPHA};
    spng_ctx *encoder = spng_ctx_new(SPNG_CTX_ENCODER);
    int status = encoder ? spng_set_option(encoder, SPNG_ENCODE_TO_BUFFER, 1) : SPNG_EMEM;
    if (status == 0) status = spng_set_ihdr(encoder, &header);
    if (status == 0) {
        status = spng_encode_image(encoder, image->pixels, pixel_bytes(image), SPNG_FMT_PNG,
                                   SPNG_ENCODE_FINALIZE);
    }
    size_t size = 0;
    void *png = status == 0 ? spng_get_png_buffer(encoder, &size, &status) : NULL;
    spng_ctx_free(encoder);
    if (!png) {
        return error_set(error, status == SPNG_EMEM ? DIO_ERROR_MEMORY : DIO_ERROR_ARGUMENT,
                         "cannot be encoded as PNG: %s", spng_strerror(status));
    }
    bool copied = file_copy_from_memory((Bytes){png, size}, arena, bytes);
    free(png);
    return copied || error_no_memory(error);
}

bool image_write_png(const Image *image, const char *path, DioError *error) {
    Arena scratch = {0};
    Bytes png = {0};
    bool encoded = image_encode_png(image, &scratch, &png, error);
    if (!encoded) error_prefix(error, path);
    bool written = encoded && file_write_atomic(path, png.data, png.size, error);
    arena_release(&scratch);
    return written;
}
