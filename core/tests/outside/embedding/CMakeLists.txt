# A project that builds the library with itself, from a git URL.
cmake_minimum_required(VERSION 3.18)
project(embedding C)

include(FetchContent)
FetchContent_Declare(hitmask GIT_REPOSITORY ${URL} GIT_TAG ${REVISION} SOURCE_SUBDIR core)
FetchContent_MakeAvailable(hitmask)

add_executable(outside ../main.c)
target_link_libraries(outside hitmask::hitmask)

if(HITMASK_MAPS)
  add_executable(platformer ../platformer.c)
  target_link_libraries(platformer hitmask::maps)
endif()

set(golden_source ${hitmask_SOURCE_DIR}/core/tests/golden.c)
if(EXISTS ${golden_source})
  add_executable(golden ${golden_source})
  target_link_libraries(golden hitmask::hitmask)
  # The test draws its own rows, which must be the same everywhere too.
  target_compile_options(golden PRIVATE -fno-fast-math -ffp-contract=off)
endif()
