// Images and atlases: what sprites show. dio_asset_load reads both, and none of this needs an app.
// Pixels are four bytes each: sRGB red, green and blue, and straight alpha. The top row is first.
#ifndef DIORAMA_IMAGE_H
#define DIORAMA_IMAGE_H

#include <diorama/asset.h>
#include <diorama/maths.h>

// An image from pixels, which are copied; NULL is transparent. A side is 1 to 16,384 pixels.
// It counts as one load, for dio_asset_release.
DIO_API DioAsset dio_image_create(DioAssets *assets, int32_t width, int32_t height,
                                  const uint8_t *pixels, DioError *error);

// Replaces a rectangle within an image, and so in all that shows it, with `width` * `height`
// pixels; NULL is transparent.
DIO_API bool dio_image_write(DioAssets *assets, DioAsset image, int32_t x, int32_t y, int32_t width,
                             int32_t height, const uint8_t *pixels, DioError *error);

// Both are 0 for anything but an image. Either may be NULL.
DIO_API void dio_image_size(const DioAssets *assets, DioAsset image, int32_t *width,
                            int32_t *height);

// It may grow at its end.
typedef struct DioAtlasFrame {
    const char *name;
    int32_t width, height; // pixels, before trimming
    DioVec2 pivot;         // as a fraction of that size
    float duration;        // seconds
} DioAtlasFrame;

// It may grow at its end.
typedef struct DioAtlasClip {
    const char *name; // unique in the atlas
    float duration;   // seconds
    int32_t frame_count;
    const int32_t *frames; // indices, in the order in which they show
} DioAtlasClip;

// An image counts as an atlas with one frame and no clips, and any other asset as an empty one.
DIO_API int32_t dio_atlas_frame_count(const DioAssets *assets, DioAsset atlas);
DIO_API int32_t dio_atlas_clip_count(const DioAssets *assets, DioAsset atlas);

// Valid until the asset is freed or reloaded. NULL for an index out of range.
DIO_API const DioAtlasFrame *dio_atlas_frame(DioAssets *assets, DioAsset atlas, int32_t index);
DIO_API const DioAtlasClip *dio_atlas_clip(DioAssets *assets, DioAsset atlas, int32_t index);

// The index of a frame, whose name may leave out its ending; or -1, with an error that lists the
// names there are.
DIO_API int32_t dio_atlas_find_frame(const DioAssets *assets, DioAsset atlas, const char *name,
                                     DioError *error);

#endif
