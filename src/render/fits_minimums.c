// The sizes that the renderer fixes, against what every driver offers.
#include "anim/pose_table.h"
#include "asset/shader.h"
#include "gpu/minimums.h"
#include "render/light_grid.h"
#include "render/uniforms.h"
#include "text/glyph_pages.h"

#define FITS(value, minimum) _Static_assert((long)(value) <= (long)(minimum), #value " must fit")

FITS(GLYPH_PAGE_SIZE, GPU_MINIMUM_SIDE);
FITS(TABLE_SIDE, GPU_MINIMUM_SIDE);
FITS(3 * JOINTS_A_ROW, GPU_MINIMUM_SIDE);
FITS(MORPHS_A_ROW, GPU_MINIMUM_SIDE);
FITS(TEXELS_A_LIGHT *LIGHTS_A_ROW, GPU_MINIMUM_SIDE);
FITS(LIST_ENTRIES_A_ROW, GPU_MINIMUM_SIDE);
FITS(sizeof(FrameUniforms), GPU_MINIMUM_BLOCK_BYTES);
FITS(sizeof(MaterialUniforms), GPU_MINIMUM_BLOCK_BYTES);
FITS(SHADER_MOST_VECTORS, GPU_MINIMUM_FRAGMENT_VECTORS);
FITS(ATTRIBUTE_INSTANCE_DATA + 1, GPU_MINIMUM_ATTRIBUTES);
FITS(UNIT_CUSTOM + SHADER_MOST_TEXTURES, GPU_MINIMUM_UNITS);
