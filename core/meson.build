core_include = include_directories('include')
core_private = include_directories('include', 'src')

handle_sources = []
kernel_sources = []
kernel_includes = []
foreach line : import('fs').read('sources.txt').strip().split('\n')
  if line.startswith('src/') and line.contains('/kernels/')
    kernel_sources += files(line.strip())
    kernel_includes += '#include "@0@"'.format(line.strip().replace('src/', ''))
  elif line.startswith('src/')
    handle_sources += files(line.strip())
  endif
endforeach

core_arguments = float_flags['all'] + float_flags['library']
if host_machine.cpu_family() == 'x86'
  core_arguments += float_flags['x86']
endif

# The backends that src/targets.h names, each with the flags for its instruction sets.
backends = {}
handle_arguments = strict_warnings + core_arguments
target = {
  'prefix': '#include "targets.h"',
  'include_directories': core_private,
  'args': core_arguments + '-DHM_EVERY_BACKEND',
}
foreach name : ['scalar', 'avx2', 'avx512', 'neon', 'simd128']
  if cc.get_define('HM_HAS_' + name, kwargs: target) == ''
    continue
  endif
  sets = cc.get_define('SETS_OF_' + name, kwargs: target).strip('"')
  flags = []
  foreach set : sets == '' ? [] : sets.split(',')
    flags += '-m' + set
  endforeach
  if name == 'avx512'
    flags += cc.get_supported_arguments('-mprefer-vector-width=512')
  elif name == 'scalar'
    # Its loops are so short that one which straddles two cache lines can take a fifth longer.
    flags += cc.get_supported_arguments('-falign-loops=64')
  endif
  backends += {name: flags}
  handle_arguments += '-DHM_HAS_' + name
endforeach

kernel_libraries = []
# Unoptimised, as in a parent project's debug build, kernels crawl and take 5 times the stack.
kernel_options = get_option('optimization') in ['0', 'g'] ? ['optimization=2'] : []
# One file for each backend compiles in under half the time. The default build keeps them apart, for
# those who edit and lint them.
keeps_apart = get_option('debug') and get_option('optimization') == '3' and not meson.is_subproject()
foreach name, flags : backends
  if keeps_apart
    sources = kernel_sources
    flags += ['-DBACKEND=' + name, '-DBACKEND_' + name]
  else
    sources = configure_file(
      input: 'src/kernels.c.in',
      output: 'kernels_@0@.c'.format(name),
      configuration: {'backend': name, 'kernel_includes': '\n'.join(kernel_includes)},
    )
    flags += '-DHM_EVERY_BACKEND'
  endif
  kernel_libraries += static_library(
    'kernels_' + name,
    sources,
    c_args: strict_warnings + core_arguments + flags,
    include_directories: core_private,
    gnu_symbol_visibility: 'hidden',
    override_options: kernel_options,
    pic: true,
  )
endforeach

library_settings = {
  'sources': handle_sources,
  'include_directories': core_private,
  'link_whole': kernel_libraries,
  'dependencies': libm,
  'gnu_symbol_visibility': 'hidden',
  'install': true,
}
is_windows = host_machine.system() == 'windows'
if is_windows
  # Compiled twice, or a program that linked the static library would export the DLL's functions.
  libhitmask = shared_library(
    'hitmask',
    c_args: handle_arguments + '-DHM_BUILDING_DLL',
    link_args: cc.get_id() == 'gcc' ? '-static-libgcc' : [], # or it would need a DLL of MinGW's
    version: meson.project_version(),
    kwargs: library_settings,
  )
  shared_hitmask = libhitmask
  static_hitmask = static_library('hitmask', c_args: handle_arguments, kwargs: library_settings)
else
  libhitmask = both_libraries(
    'hitmask',
    c_args: handle_arguments,
    version: meson.project_version(),
    kwargs: library_settings,
  )
  shared_hitmask = libhitmask.get_shared_lib()
  static_hitmask = libhitmask.get_static_lib()
endif

# Static, so that the program is one file and two builds of it can be compared side by side.
hitmask_dep = declare_dependency(
  link_with: static_hitmask,
  include_directories: core_include,
  dependencies: libm,
)
meson.override_dependency('hitmask', hitmask_dep)

install_headers('include/hitmask.h', 'include/hitmask_plugin.h')
import('pkgconfig').generate(
  libhitmask,
  description: 'Batched 2D collision on bit-packed occupancy masks',
)

if with_tests
  subdir('examples')
  subdir('tests')
endif
