# The libraries alone: for add_subdirectory, FetchContent or an install of their own.
# hitmask::hitmask and hitmask::maps are static unless BUILD_SHARED_LIBS is set. hitmask::static is
# the first of them, but always static.
cmake_minimum_required(VERSION 3.16...3.31)

file(STRINGS include/hitmask.h version_lines REGEX "^#define HM_VERSION_")
string(REGEX MATCHALL "[0-9]+" version "${version_lines}")
list(JOIN version . version)
project(hitmask VERSION ${version} LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
option(HITMASK_INSTALL "Install hitmask's library, headers and CMake package" ${is_top_level})
option(HITMASK_MAPS "Build hitmask::maps, which reads levels and pictures" OFF)

include(CheckCCompilerFlag)
include(GNUInstallDirs)

file(STRINGS sources.txt sources REGEX "^src/(nav/)?[^/]+$")
file(STRINGS sources.txt kernel_includes REGEX "^src/(nav/)?kernels/")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  sources.txt float-flags.txt include/hitmask.h)
list(TRANSFORM kernel_includes REPLACE "^src/(.*)" "#include \"\\1\"")
list(JOIN kernel_includes "\n" kernel_includes)
set(kernel_sources)
foreach(backend scalar avx2 avx512 neon simd128)
  configure_file(src/kernels.c.in kernels_${backend}.c @ONLY)
  list(APPEND kernel_sources "${PROJECT_BINARY_DIR}/kernels_${backend}.c")
endforeach()

# These come after a parent's own flags, and undo any that would change answers.
if(MSVC)
  set(options /fp:precise)
else()
  foreach(group all library x86)
    file(STRINGS float-flags.txt line REGEX "^${group}: ")
    string(REPLACE "${group}: " "" ${group}_flags "${line}")
  endforeach()
  set(options "SHELL:${all_flags} ${library_flags}")
  if(CMAKE_SIZEOF_VOID_P EQUAL 4)
    check_c_compiler_flag("${x86_flags}" HITMASK_HAS_SSE2)
    list(APPEND options "$<$<BOOL:${HITMASK_HAS_SSE2}>:SHELL:${x86_flags}>")
  endif()
  # Unoptimised, as in a parent's debug build, kernels crawl and take 5 times the stack.
  set(HITMASK_OPTIMIZATION -O3 CACHE STRING "Optimises hitmask in every type of build. May be empty")
  list(APPEND options ${HITMASK_OPTIMIZATION})
endif()

# What all our targets share. A parent's unity build would join files whose names are the same.
function(hitmask_set_up target)
  target_include_directories(${target} PUBLIC
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
  target_compile_options(${target} PRIVATE ${options})
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11
    C_STANDARD_REQUIRED ON
    C_VISIBILITY_PRESET hidden
    POSITION_INDEPENDENT_CODE ON
    UNITY_BUILD OFF
    INTERPROCEDURAL_OPTIMIZATION OFF
    DEFINE_SYMBOL HM_BUILDING_DLL
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR})
endfunction()

# The kernels are compiled once. The rest differs between a DLL and a static library.
add_library(hitmask_kernels OBJECT ${kernel_sources})
list(APPEND sources $<TARGET_OBJECTS:hitmask_kernels>)
add_library(hitmask ${sources})
set(libraries hitmask)
if(BUILD_SHARED_LIBS)
  add_library(hitmask_static STATIC ${sources})
  list(APPEND libraries hitmask_static)
  # Under MSVC, hitmask.lib is the DLL's import library.
  if(NOT MSVC)
    set_target_properties(hitmask_static PROPERTIES OUTPUT_NAME hitmask)
  endif()
else()
  add_library(hitmask_static INTERFACE)
  target_link_libraries(hitmask_static INTERFACE hitmask)
endif()
set_target_properties(hitmask_static PROPERTIES EXPORT_NAME static)
add_library(hitmask::hitmask ALIAS hitmask)
add_library(hitmask::static ALIAS hitmask_static)

foreach(target hitmask_kernels ${libraries})
  hitmask_set_up(${target})
  target_include_directories(${target} PRIVATE src)
  target_compile_definitions(${target} PRIVATE HM_EVERY_BACKEND)
  if(NOT MSVC)
    target_link_libraries(${target} PRIVATE m)
  endif()
endforeach()
if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  # Or the DLL would need one of MinGW's beside it.
  target_link_options(hitmask PRIVATE -static-libgcc)
endif()

if(HITMASK_MAPS)
  add_subdirectory(maps)
endif()

if(HITMASK_INSTALL)
  include(CMakePackageConfigHelpers)
  set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/hitmask")
  install(TARGETS hitmask hitmask_static EXPORT hitmask)
  install(FILES include/hitmask.h include/hitmask_plugin.h TYPE INCLUDE)
  install(EXPORT hitmask NAMESPACE hitmask:: FILE hitmaskConfig.cmake DESTINATION "${package_folder}")
  write_basic_package_version_file(hitmaskConfigVersion.cmake COMPATIBILITY SameMajorVersion)
  install(FILES "${PROJECT_BINARY_DIR}/hitmaskConfigVersion.cmake" DESTINATION "${package_folder}")
endif()
