// Pictures to and from their files. The format is told from the content, never from a name.
#ifndef DIORAMA_ASSET_IMAGE_CODEC_H
#define DIORAMA_ASSET_IMAGE_CODEC_H

#include "asset/image.h"
#include "core/file.h"

struct DioLimits;

enum { IMAGE_LARGEST_SIDE = 16384 };

// Decoding has two steps, so that one thread can allocate for many images and many can decode.
// Both read PNG, JPEG and WebP, and their errors name no file.

// Fills in the width and height, from the header alone, and refuses what is too short for them.
bool image_measure(Bytes encoded, Image *image, DioError *error);

// The same, under the limit on an image's side.
bool image_measure_within(const struct DioLimits *limits, Bytes encoded, Image *image,
                          DioError *error);

// The memory that decoding a measured image takes, the decoder's own included. One that is
// made, and not decoded, has no bytes.
uint64_t image_decoding_size(Bytes encoded, const Image *image);

// Writes the width * height * 4 bytes of the image that image_measure described.
bool image_decode(Bytes encoded, const Image *image, uint8_t *pixels, DioError *error);

// Such as ".jpg", for a file that holds these bytes, which image_measure has accepted.
const char *image_ending(Bytes encoded);

// The bytes go in `arena`. The error names no file.
bool image_encode_png(const Image *image, Arena *arena, Bytes *bytes, DioError *error);

bool image_write_png(const Image *image, const char *path, DioError *error);

#endif
