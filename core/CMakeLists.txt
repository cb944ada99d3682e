# The library alone, as hitmask::hitmask: for add_subdirectory, FetchContent or an install of its
# own. It is static unless BUILD_SHARED_LIBS is set.
cmake_minimum_required(VERSION 3.16...3.31)

file(STRINGS include/hitmask.h version_lines REGEX "^#define HM_VERSION_")
string(REGEX MATCHALL "[0-9]+" version "${version_lines}")
list(JOIN version . version)
project(hitmask VERSION ${version} LANGUAGES C)

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" is_top_level)
option(HITMASK_INSTALL "Install hitmask's library, headers and CMake package" ${is_top_level})

include(CheckCCompilerFlag)
include(GNUInstallDirs)

file(STRINGS sources.txt sources REGEX "^src/(nav/)?[^/]+$")
file(STRINGS sources.txt kernel_includes REGEX "^src/(nav/)?kernels/")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  sources.txt float-flags.txt include/hitmask.h)
list(TRANSFORM kernel_includes REPLACE "^src/(.*)" "#include \"\\1\"")
list(JOIN kernel_includes "\n" kernel_includes)
foreach(backend scalar avx2 avx512 neon simd128)
  configure_file(src/kernels.c.in kernels_${backend}.c @ONLY)
  list(APPEND sources "${PROJECT_BINARY_DIR}/kernels_${backend}.c")
endforeach()

add_library(hitmask ${sources})
add_library(hitmask::hitmask ALIAS hitmask)
target_include_directories(hitmask
  PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
         "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>"
  PRIVATE src)
target_compile_definitions(hitmask PRIVATE HM_EVERY_BACKEND)
# A parent's unity build would join the backends, whose names are the same.
set_target_properties(hitmask PROPERTIES
  C_STANDARD 11
  C_STANDARD_REQUIRED ON
  C_VISIBILITY_PRESET hidden
  POSITION_INDEPENDENT_CODE ON
  UNITY_BUILD OFF
  INTERPROCEDURAL_OPTIMIZATION OFF
  DEFINE_SYMBOL HM_BUILDING_DLL
  VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR})

# These come after a parent's own flags, and undo any that would change answers.
if(MSVC)
  target_compile_options(hitmask PRIVATE /fp:precise)
else()
  foreach(group all library x86)
    file(STRINGS float-flags.txt line REGEX "^${group}: ")
    string(REPLACE "${group}: " "" ${group}_flags "${line}")
  endforeach()
  target_compile_options(hitmask PRIVATE "SHELL:${all_flags} ${library_flags}")
  target_link_libraries(hitmask PRIVATE m)
  if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU)
    # Or the DLL would need one of MinGW's beside it.
    target_link_options(hitmask PRIVATE -static-libgcc)
  endif()
  if(CMAKE_SIZEOF_VOID_P EQUAL 4)
    check_c_compiler_flag("${x86_flags}" HITMASK_HAS_SSE2)
    target_compile_options(hitmask PRIVATE "$<$<BOOL:${HITMASK_HAS_SSE2}>:SHELL:${x86_flags}>")
  endif()
  # Unoptimised, as in a parent's debug build, kernels crawl and take 5 times the stack.
  set(HITMASK_OPTIMIZATION -O3 CACHE STRING "Optimises hitmask in every type of build. May be empty")
  target_compile_options(hitmask PRIVATE ${HITMASK_OPTIMIZATION})
endif()

if(HITMASK_INSTALL)
  include(CMakePackageConfigHelpers)
  set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/hitmask")
  install(TARGETS hitmask EXPORT hitmask)
  install(FILES include/hitmask.h include/hitmask_plugin.h TYPE INCLUDE)
  install(EXPORT hitmask NAMESPACE hitmask:: FILE hitmaskConfig.cmake DESTINATION "${package_folder}")
  write_basic_package_version_file(hitmaskConfigVersion.cmake COMPATIBILITY SameMajorVersion)
  install(FILES "${PROJECT_BINARY_DIR}/hitmaskConfigVersion.cmake" DESTINATION "${package_folder}")
endif()
