# libhitmask-maps. The program needs it; the Python package can do without.
maps_libraries = [
  dependency('libpng', include_type: 'system', required: with_bench),
  dependency('libjpeg', include_type: 'system', required: with_bench),
  dependency('yaml-0.1', required: with_bench),
  dependency('expat', required: with_bench),
  dependency('zlib', required: with_bench),
  dependency('libzstd', required: with_bench),
  dependency('jansson', version: '>=2.13', required: with_bench),
]

# Its BMP decoder is compiled in from the header.
maps_can_build = cc.has_header('stb/stb_image.h', required: with_bench)
maps_can_build = maps_can_build and host_machine.system() == 'linux'
foreach library : maps_libraries
  maps_can_build = maps_can_build and library.found()
endforeach
if not maps_can_build
  subdir_done()
endif

# Includes are written from core/, as in "maps/reader.h".
maps_base = declare_dependency(
  include_directories: [include_directories('..'), core_include],
  compile_args: '-D_GNU_SOURCE',
  dependencies: [maps_libraries, libm],
)

maps_dep = declare_dependency(
  link_with: static_library(
    'hitmask-maps',
    'built_in/built_in.c',
    'format.c',
    'grids/cell_values.c',
    'grids/drawing.c',
    'grids/grid.c',
    'grids/grid_array.c',
    'grids/grid_cells.c',
    'grids/grid_comments.c',
    'grids/grid_labels.c',
    'grids/moving_ai.c',
    'grids/npy.c',
    'levels/canvas.c',
    'levels/ldtk.c',
    'levels/name_choice.c',
    'levels/object.c',
    'levels/tile_data.c',
    'levels/tiled.c',
    'levels/tiled_json.c',
    'levels/tiled_omissions.c',
    'levels/tiled_project.c',
    'levels/tiled_shapes.c',
    'levels/tiled_tiles.c',
    'levels/tileset.c',
    'levels/tmx.c',
    'levels/tree.c',
    'levels/where.c',
    'linked_file.c',
    'load.c',
    'messages.c',
    'pictures/bmp_reader.c',
    'pictures/exif.c',
    'pictures/jpeg_reader.c',
    'pictures/netpbm.c',
    'pictures/picture.c',
    'pictures/png_reader.c',
    'pictures/ros.c',
    'pictures/ros_yaml.c',
    'reader.c',
    'text/cells.c',
    'text/decode.c',
    'text/error.c',
    'text/input.c',
    'text/json.c',
    'text/number.c',
    'text/signature.c',
    c_args: strict_warnings,
    dependencies: maps_base,
    gnu_symbol_visibility: 'hidden',
    pic: true,
  ),
  dependencies: maps_base,
)

if with_tests
  subdir('tests')
endif
