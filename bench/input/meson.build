# The readers serve both the program and the Python package, which can do without them.
input_sources = files(
  'maps/bmp_reader.c',
  'maps/built_in.c',
  'maps/caves.c',
  'maps/cell_values.c',
  'maps/draw.c',
  'maps/drawing.c',
  'maps/exif.c',
  'maps/folder.c',
  'maps/format.c',
  'maps/grid.c',
  'maps/grid_array.c',
  'maps/grid_cells.c',
  'maps/grid_comments.c',
  'maps/jpeg_reader.c',
  'maps/levels/canvas.c',
  'maps/levels/ldtk.c',
  'maps/levels/name_choice.c',
  'maps/levels/object.c',
  'maps/levels/tile_data.c',
  'maps/levels/tiled.c',
  'maps/levels/tiled_files.c',
  'maps/levels/tiled_json.c',
  'maps/levels/tiled_omissions.c',
  'maps/levels/tiled_shapes.c',
  'maps/levels/tiled_tiles.c',
  'maps/levels/tileset.c',
  'maps/levels/tmx.c',
  'maps/levels/tmx_tree.c',
  'maps/levels/tree.c',
  'maps/levels/where.c',
  'maps/linked_file.c',
  'maps/map.c',
  'maps/moving_ai.c',
  'maps/netpbm.c',
  'maps/npy.c',
  'maps/picture.c',
  'maps/png_reader.c',
  'maps/reader.c',
  'maps/ros.c',
  'maps/ros_yaml.c',
  'maps/survey.c',
  'text/cells.c',
  'text/decode.c',
  'text/header.c',
  'text/header_search.c',
  'text/input.c',
  'text/number.c',
  'text/rows.c',
  'text/signature.c',
)

# What they use of the rest of the program.
input_support_sources = files(
  '../support/error.c',
  '../support/memory.c',
  '../support/output.c',
  '../support/progress.c',
  '../support/words.c',
)

input_libraries = [
  dependency('libpng', include_type: 'system', required: with_bench),
  dependency('libjpeg', include_type: 'system', required: with_bench),
  dependency('yaml-0.1', required: with_bench),
  dependency('expat', required: with_bench),
  dependency('zlib', required: with_bench),
  dependency('libzstd', required: with_bench),
  dependency('libisal', include_type: 'system', required: with_bench),
  dependency('jansson', version: '>=2.13', required: with_bench),
]

# Its BMP decoder is compiled in from the header.
input_can_build = cc.has_header('stb/stb_image.h', required: with_bench)
input_can_build = input_can_build and host_machine.system() == 'linux'
foreach library : input_libraries
  input_can_build = input_can_build and library.found()
endforeach
