# libhitmask-maps. The program needs it; the library and the Python package can do without.
maps_wanted = get_option('maps').require(
  host_machine.system() == 'linux',
  error_message: 'libhitmask-maps builds only on Linux',
)
maps_can_build = with_bench or maps_wanted.allowed()
maps_required = with_bench or maps_wanted.enabled()
maps_packages = ['libpng', 'libjpeg', 'yaml-0.1', 'expat', 'zlib', 'libzstd', 'jansson']
maps_libraries = []
foreach name : maps_can_build ? maps_packages : []
  maps_libraries += dependency(
    name,
    version: name == 'jansson' ? '>=2.13' : [],
    include_type: 'system',
    required: maps_required,
  )
  maps_can_build = maps_can_build and maps_libraries[-1].found()
endforeach

# Its BMP decoder is compiled in from the header.
maps_can_build = maps_can_build and cc.has_header('stb/stb_image.h', required: maps_required)
if not maps_can_build
  subdir_done()
endif

# Includes are written from core/, as in "maps/reader.h".
maps_base = declare_dependency(
  include_directories: [include_directories('..'), core_include],
  compile_args: '-D_GNU_SOURCE',
  dependencies: [maps_libraries, libm],
)

maps_sources = []
foreach line : import('fs').read('sources.txt').strip().split('\n')
  maps_sources += line.startswith('#') ? [] : files(line.strip())
endforeach

# The program and the tests link this, since they use more than the public calls.
maps_parts = static_library(
  'maps-parts',
  maps_sources,
  c_args: [strict_warnings, '-fno-lto'],
  dependencies: maps_base,
  gnu_symbol_visibility: 'hidden',
  pic: true,
  build_by_default: false,
)
maps_dep = declare_dependency(link_with: maps_parts, dependencies: maps_base)
if with_python and not with_bench
  subdir_done()
endif

# A static library hides nothing, so names such as `decode` would clash with a game's own. Its parts
# are therefore joined into one object, in which all but the public names are made local.
maps_joined = custom_target(
  input: maps_parts,
  output: 'joined.o',
  command: [cc.cmd_array(), '-r', '-nostdlib', '-Wl,--whole-archive', '@INPUT@', '-o', '@OUTPUT@'],
)
maps_object = custom_target(
  input: maps_joined,
  output: 'hitmask-maps.o',
  command: [find_program('objcopy'), '--localize-hidden', '@INPUT@', '@OUTPUT@'],
)

# Inside another project, they are built only if it uses them.
maps_settings = {
  'dependencies': [maps_libraries, libm],
  'build_by_default': not meson.is_subproject(),
  'install': not meson.is_subproject(),
}
static_maps = static_library('hitmask-maps', maps_object, link_language: 'c', kwargs: maps_settings)
shared_maps = shared_library(
  'hitmask-maps',
  link_whole: maps_parts,
  version: meson.project_version(),
  kwargs: maps_settings,
)
hitmask_maps_dep = declare_dependency(link_with: static_maps, dependencies: hitmask_dep)
meson.override_dependency('hitmask-maps', hitmask_maps_dep)

if not meson.is_subproject()
  install_headers('../include/hitmask_maps.h')
  import('pkgconfig').generate(
    shared_maps,
    description: 'Reads levels, pictures and robots\' maps for hitmask',
    requires: 'hitmask',
    requires_private: maps_packages,
  )
endif

if cmocka.found()
  subdir('tests')
endif
