# These need no test library, so a cross build can run them under an emulator.
golden = executable('golden', 'golden.c', dependencies: hitmask_dep)
test('golden', golden, suite: 'core', timeout: 300)

api = executable(
  'api',
  'api.c',
  c_args: '-DPROJECT_VERSION="@0@"'.format(meson.project_version()),
  dependencies: hitmask_dep,
)
test('api', api, suite: 'core')

simd_libraries = []
each_backend = ''
foreach name, flags : backends
  each_backend += 'BACKEND(@0@)'.format(name)
  simd_libraries += static_library(
    'simd_operations_' + name,
    'simd_operations.c',
    c_args: flags + ['-DBACKEND=' + name, '-DBACKEND_' + name],
    include_directories: core_private,
  )
endforeach
simd = executable(
  'simd',
  'simd.c',
  c_args: '-DEACH_BACKEND=' + each_backend,
  link_with: simd_libraries,
  dependencies: hitmask_dep,
)
test('simd', simd, suite: 'core')

if meson.is_cross_build()
  subdir_done()
endif

test(
  'one file',
  find_program('check-one-file'),
  args: [meson.current_source_dir() / '..', cc.cmd_array()],
  suite: 'core',
)

test('examples', find_program('check-examples'), args: examples, suite: 'core')

# A sanitizer brings symbols and libraries of its own, and valgrind and qemu cannot run it.
if get_option('b_sanitize') == 'none' and host_machine.system() == 'linux'
  test(
    'symbols',
    find_program('check-symbols'),
    args: [shared_hitmask, files('symbols.txt')],
    suite: 'core',
  )
  qemu = find_program('qemu-x86_64', required: false)
  if qemu.found() and host_machine.cpu_family() == 'x86_64'
    foreach cpu, best : {'Nehalem': 'scalar', 'Haswell': 'avx2'}
      test('golden on ' + cpu, qemu, args: ['-cpu', cpu, golden, best], suite: 'core', timeout: 300)
    endforeach
  endif
endif

if cmocka.found()
  units = ['agents', 'contacts', 'field', 'index', 'mask', 'one', 'query', 'sight']
  units += ['box_move', 'cast', 'footprint', 'frames', 'mask_shapes', 'move', 'paths', 'sensors']
  units += ['crowd', 'flow', 'reach', 'tight', 'walk']
  if get_option('b_sanitize') == 'none' and get_option('optimization') != 'plain'
    units += 'stack'
  endif
  # Apple's linker cannot wrap a function, and other systems allocate in other ways.
  if host_machine.system() == 'linux'
    units += 'memory'
  endif
  foreach name : units
    unit = executable(
      'test_' + name,
      'test_' + name + '.c',
      include_directories: core_private,
      link_args: name == 'memory' ? '-Wl,--wrap=posix_memalign,--wrap=free' : [],
      dependencies: [hitmask_dep, cmocka, dependency('threads')],
    )
    test(name, unit, suite: 'core', timeout: 120)
  endforeach
endif
