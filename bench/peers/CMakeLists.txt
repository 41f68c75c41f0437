# Drivers that run benchmark cases through other libraries, to be timed in turn with diorama-bench.
# This is a project of its own. It builds a driver only where that peer is already installed:
#
#     cmake -S bench/peers -B BUILD -DCMAKE_PREFIX_PATH="OZZ;CGLTF;RAYLIB"
#     cmake --build BUILD
#
#     ozz-driver pose|skin --model Fox.glb [--path split]
#     raylib-driver crowd --model Fox.glb --path gpu|cpu [--pixels N] [--size FACTOR] [--picture PNG]
#     raylib-driver sprites [--batch QUADS] [--size FACTOR] [--picture PNG]
#     cgltf-driver load|load-nodes --model FILE [--path unpacked|in-place]
#
# Each takes --iterations, uses one thread, and prints a line of JSON as diorama-bench does. After
# the same number of iterations, its sums or its picture should be diorama-bench's.
#
# `diorama-bench load --keep-input FILE` writes the file for cgltf-driver.
#
# ozz-driver reads skeleton.ozz and Walk.ozz from the model's folder, where gltf2ozz writes them if
# run there. They hold no mesh, so cgltf reads that from the model. Much of ozz is inline: give
# CMAKE_CXX_FLAGS the instruction set that it was built for.
#
# `--path split` sorts the vertices by their number of influences, and skins each with only those.
#
# raylib skins on the GPU or the CPU as SUPPORT_GPU_SKINNING was set when it was built, so each path
# needs its own BUILD. raylib-driver needs a display; xvfb-run will do.
cmake_minimum_required(VERSION 3.22)
project(diorama_peers C CXX)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 17)
add_compile_options(-Wall -Wextra)

# ozz installs no package file, and only its change log names its version.
find_path(OZZ_INCLUDE_DIR ozz/animation/runtime/sampling_job.h)
find_file(OZZ_CHANGES share/doc/ozz-animation/CHANGES.md PATHS ${OZZ_INCLUDE_DIR}/..)
find_library(OZZ_ANIMATION NAMES ozz_animation_r ozz_animation)
find_library(OZZ_GEOMETRY NAMES ozz_geometry_r ozz_geometry)
find_library(OZZ_BASE NAMES ozz_base_r ozz_base)
find_path(CGLTF_INCLUDE_DIR cgltf.h)
if(OZZ_CHANGES AND OZZ_ANIMATION AND OZZ_GEOMETRY AND OZZ_BASE AND CGLTF_INCLUDE_DIR)
    file(STRINGS ${OZZ_CHANGES} latest_release LIMIT_COUNT 1)
    string(REGEX MATCH "[0-9.]+" ozz_version "${latest_release}")
    add_executable(ozz-driver ozz_driver.cpp)
    target_compile_definitions(ozz-driver PRIVATE OZZ_VERSION="${ozz_version}")
    target_include_directories(ozz-driver SYSTEM PRIVATE ${OZZ_INCLUDE_DIR} ${CGLTF_INCLUDE_DIR})
    target_link_libraries(ozz-driver PRIVATE ${OZZ_ANIMATION} ${OZZ_GEOMETRY} ${OZZ_BASE})
else()
    message(STATUS "Leaving out ozz-driver: it needs ozz-animation and cgltf")
endif()

if(CGLTF_INCLUDE_DIR)
    file(STRINGS ${CGLTF_INCLUDE_DIR}/cgltf.h version_line REGEX "Version: " LIMIT_COUNT 1)
    string(REGEX MATCH "[0-9.]+" cgltf_version "${version_line}")
    add_executable(cgltf-driver cgltf_driver.c)
    target_compile_definitions(cgltf-driver PRIVATE CGLTF_VERSION="${cgltf_version}")
    target_include_directories(cgltf-driver SYSTEM PRIVATE ${CGLTF_INCLUDE_DIR})
    target_link_libraries(cgltf-driver PRIVATE m)
else()
    message(STATUS "Leaving out cgltf-driver: it needs cgltf")
endif()

find_package(raylib 6 CONFIG QUIET)
find_package(OpenGL QUIET)
if(raylib_FOUND AND OpenGL_FOUND)
    add_executable(raylib-driver raylib_driver.c)
    target_link_libraries(raylib-driver PRIVATE raylib OpenGL::GL m)
else()
    message(STATUS "Leaving out raylib-driver: it needs raylib 6 and OpenGL")
endif()
