// Sprites: nodes that show an image, a cell of a grid or a frame of an atlas. Lengths are pixels.
// clip.h animates them; node.h and node2d.h move, tint, order and blend them.
#ifndef DIORAMA_SPRITE_H
#define DIORAMA_SPRITE_H

#include <diorama/clip.h>
#include <diorama/image.h>
#include <diorama/node2d.h>

// Any but the first puts a sprite in the 3D world, with its top towards +Y.
typedef enum DioBillboard {
    DIO_BILLBOARD_NONE = 0,
    DIO_BILLBOARD_CAMERA = 1,  // parallel to each camera's picture
    DIO_BILLBOARD_UPRIGHT = 2, // turns towards the camera about the world's Y alone
    DIO_BILLBOARD_FIXED = 3,   // lies in its node's XY plane, and shows from both sides
} DioBillboard;

typedef struct DioSpriteOptions {
    DioOptionsHeader header;
    const char *frame;   // of an atlas, by name; NULL goes by frame_index
    int32_t frame_index; // of the grid if there is one, else of the atlas

    // The part of the image or of the atlas's frame that is used. A size of 0 takes all the rest.
    int32_t region_x, region_y, region_width, region_height;

    // Cuts that part into a grid of frames, counted along the rows. 0 leaves that side whole.
    int32_t frame_width, frame_height;
    int32_t margin, spacing; // before the first row and column, and between them

    // The point that sits at the node's position, from 0 (left, top) to 1 (right, bottom).
    // NaN is the atlas's pivot, or else the centre.
    float anchor_x, anchor_y;
    float width, height; // as drawn; NaN is the frame's own
    bool flip_x, flip_y; // about the anchor
    DioBlend blend;
    DioFilter filter;

    // Nine-slice: edges that keep their thickness at any size. -1 is the atlas's, or else none.
    int32_t border_left, border_top, border_right, border_bottom;

    // For the lights of light2d.h. The first is an asset's name or a path, of an image as large as
    // the sprite's; NULL keeps what the sprite has. An atlas's own normal map wins.
    const char *normal_map;
    bool green_down; // the normal map's green points down, as DirectX has it
    float shininess; // 0 is matte
    bool self_lit;   // neither darkened nor shaded

    DioBillboard billboard;
    float pixels_per_meter;
    // In 3D, texels of less alpha are cut out and the rest are solid. 0 blends them instead, from
    // far to near. NaN is 0.5 with the normal blend, and 0 with the others.
    float alpha_cutoff;
} DioSpriteOptions;

DIO_API void dio_sprite_options_init(DioSpriteOptions *options, size_t size);
static inline DioSpriteOptions dio_sprite_options(void) {
    DioSpriteOptions options;
    dio_sprite_options_init(&options, sizeof options);
    return options;
}

// Makes a node, named after the file. `asset` is an image or an atlas from dio_app_assets(app), and
// lives at least as long as the sprite.
DIO_API DioNode dio_sprite_spawn(DioApp *app, DioAsset asset, const DioSpriteOptions *options,
                                 DioError *error);

// Loads and spawns in one call. `name` is an asset's name, or a path: of an atlas if it ends in
// .json, else of an image. The file stays loaded until the stage exits, so it is read only once.
DIO_API DioNode dio_sprite_load(DioApp *app, const char *name, const DioSpriteOptions *options,
                                DioError *error);

// Borrowed: it needs no release, and lasts for as long as the sprite shows it.
DIO_API DioAsset dio_sprite_asset(const DioApp *app, DioNode sprite);

// `options` must have come from dio_sprite_options. Its texts last until the sprite changes.
DIO_API bool dio_sprite_get_options(const DioApp *app, DioNode sprite, DioSpriteOptions *options,
                                    DioError *error);
DIO_API bool dio_sprite_set_options(DioApp *app, DioNode sprite, const DioSpriteOptions *options,
                                    DioError *error);

// Changes the asset, the options or both. Here NULL keeps the options that the sprite has, and its
// frame if the asset has one of that name or index. A clip plays on if it still has its frames.
DIO_API bool dio_sprite_set_image(DioApp *app, DioNode sprite, DioAsset asset,
                                  const DioSpriteOptions *options, DioError *error);

// As the option, from an asset. A null one takes it away.
DIO_API bool dio_sprite_set_normal_map(DioApp *app, DioNode sprite, DioAsset image,
                                       DioError *error);

// Both stop the clip. A name may leave out its ending.
DIO_API bool dio_sprite_set_frame(DioApp *app, DioNode sprite, const char *name, DioError *error);
DIO_API bool dio_sprite_set_frame_index(DioApp *app, DioNode sprite, int32_t index,
                                        DioError *error);

// Of the grid if there is one, else of the atlas. -1 and 0 for any other node.
DIO_API int32_t dio_sprite_frame_index(const DioApp *app, DioNode sprite);
DIO_API int32_t dio_sprite_frame_count(const DioApp *app, DioNode sprite);

// As the options of these names, NaN included. dio_node_rect gives the box that results.
DIO_API void dio_sprite_set_anchor(DioApp *app, DioNode sprite, DioVec2 anchor);
DIO_API void dio_sprite_set_size(DioApp *app, DioNode sprite, DioVec2 size);
DIO_API void dio_sprite_set_flip(DioApp *app, DioNode sprite, bool flip_x, bool flip_y);

// Gives this sprite a clip that shows each of `count` frames, which are copied, for `frame_time`
// seconds. It takes the place of the atlas's clip of that name.
DIO_API bool dio_sprite_add_clip(DioApp *app, DioNode sprite, const char *name,
                                 const int32_t *frames, int32_t count, float frame_time,
                                 DioError *error);

#endif
