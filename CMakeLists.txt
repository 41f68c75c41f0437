cmake_minimum_required(VERSION 3.25)
project(Diorama VERSION 0.1.0 LANGUAGES C CXX)

include(CMakeDependentOption)
option(DIORAMA_IMPORTERS "Build the model importers and the cooker, with Draco and meshoptimizer" ON)
cmake_dependent_option(DIORAMA_TESTS "Build the tests"
  ${PROJECT_IS_TOP_LEVEL} DIORAMA_IMPORTERS OFF)
cmake_dependent_option(DIORAMA_EXTRAS "Build the examples and benchmarks"
  ${PROJECT_IS_TOP_LEVEL} DIORAMA_IMPORTERS OFF)
option(DIORAMA_WERROR "Treat warnings in the source as errors" OFF)
option(DIORAMA_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

include(cmake/Settings.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/DioramaAssets.cmake)

add_subdirectory(src)
add_subdirectory(tools/cli)
if(DIORAMA_EXTRAS)
  add_subdirectory(bench)
  add_subdirectory(examples)
endif()
if(DIORAMA_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
