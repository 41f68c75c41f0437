// The whole public API. Each area also has a header of its own.
//
// 3D space is glTF's: right-handed, Y up, metres, radians. 2D space is Tiled's: pixels, Y down.
// Time is in seconds. Text is UTF-8.
// An app, or a DioAssets without one, is used from one thread; callbacks run on that thread.
// docs/conventions.md has the rules that all names, arguments and results follow.
#ifndef DIORAMA_DIORAMA_H
#define DIORAMA_DIORAMA_H

#include <diorama/action.h>
#include <diorama/anatomy.h>
#include <diorama/app.h>
#include <diorama/asset.h>
#include <diorama/atmosphere.h>
#include <diorama/audio.h>
#include <diorama/base.h>
#include <diorama/blob.h>
#include <diorama/body.h>
#include <diorama/body2d.h>
#include <diorama/body3d.h>
#include <diorama/camera.h>
#include <diorama/clip.h>
#include <diorama/color.h>
#include <diorama/curve.h>
#include <diorama/easing.h>
#include <diorama/effect.h>
#include <diorama/effect_asset.h>
#include <diorama/emitter.h>
#include <diorama/event.h>
#include <diorama/id.h>
#include <diorama/image.h>
#include <diorama/import.h>
#include <diorama/import_settings.h>
#include <diorama/import_watch.h>
#include <diorama/input.h>
#include <diorama/inspect.h>
#include <diorama/instances.h>
#include <diorama/level.h>
#include <diorama/light.h>
#include <diorama/light2d.h>
#include <diorama/load_limits.h>
#include <diorama/loading.h>
#include <diorama/map.h>
#include <diorama/map_inspect.h>
#include <diorama/material.h>
#include <diorama/maths.h>
#include <diorama/mesh.h>
#include <diorama/model.h>
#include <diorama/node.h>
#include <diorama/node2d.h>
#include <diorama/options.h>
#include <diorama/orbit.h>
#include <diorama/pack.h>
#include <diorama/pointer.h>
#include <diorama/project.h>
#include <diorama/random.h>
#include <diorama/references.h>
#include <diorama/region.h>
#include <diorama/replay.h>
#include <diorama/save.h>
#include <diorama/scene.h>
#include <diorama/scene_file.h>
#include <diorama/screen.h>
#include <diorama/shape.h>
#include <diorama/sprite.h>
#include <diorama/stage.h>
#include <diorama/stats.h>
#include <diorama/swarm.h>
#include <diorama/text.h>
#include <diorama/timing.h>
#include <diorama/tween.h>

#endif
