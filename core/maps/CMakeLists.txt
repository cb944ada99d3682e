# hitmask::maps, which ../CMakeLists.txt adds under HITMASK_MAPS.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
  message(FATAL_ERROR "HITMASK_MAPS: libhitmask-maps builds only on Linux")
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(HITMASK_READERS REQUIRED libpng libjpeg yaml-0.1 expat zlib libzstd jansson>=2.13)
find_path(HITMASK_STB stb/stb_image.h DOC "The folder that has stb/stb_image.h" REQUIRED)

file(STRINGS sources.txt sources REGEX "^[^#]")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS sources.txt)
add_library(hitmask_maps_parts OBJECT ${sources})
hitmask_set_up(hitmask_maps_parts)
target_include_directories(hitmask_maps_parts PRIVATE ..)
target_include_directories(hitmask_maps_parts SYSTEM PRIVATE
  ${HITMASK_READERS_INCLUDE_DIRS} ${HITMASK_STB})
target_compile_definitions(hitmask_maps_parts PRIVATE _GNU_SOURCE)
target_compile_options(hitmask_maps_parts PRIVATE -fno-lto)

# One object, in which all but the public names are local: meson.build says why.
add_custom_command(OUTPUT hitmask-maps.o
  COMMAND ${CMAKE_LINKER} -r $<TARGET_OBJECTS:hitmask_maps_parts> -o hitmask-maps.o
  COMMAND ${CMAKE_OBJCOPY} --localize-hidden hitmask-maps.o
  DEPENDS hitmask_maps_parts $<TARGET_OBJECTS:hitmask_maps_parts>
  COMMAND_EXPAND_LISTS VERBATIM)

add_library(hitmask-maps hitmask-maps.o)
add_library(hitmask::maps ALIAS hitmask-maps)
hitmask_set_up(hitmask-maps)
set_target_properties(hitmask-maps PROPERTIES LINKER_LANGUAGE C EXPORT_NAME maps)
target_link_libraries(hitmask-maps PUBLIC hitmask PRIVATE ${HITMASK_READERS_LDFLAGS} m)

if(HITMASK_INSTALL)
  install(TARGETS hitmask-maps EXPORT hitmask)
  install(FILES ../include/hitmask_maps.h TYPE INCLUDE)
endif()
