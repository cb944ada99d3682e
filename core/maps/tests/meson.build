maps_checks = static_library(
  'maps_checks',
  'checks.c',
  'scratch.c',
  c_args: [
    '-DSEEDS="@0@"'.format(meson.current_source_dir() / 'seeds'),
    '-DDATA="@0@"'.format(meson.project_source_root() / 'data'),
  ],
  dependencies: [maps_dep, cmocka],
)

foreach name : ['built_in', 'formats', 'grids', 'ldtk', 'library', 'limits', 'pictures', 'ros', 'shapes', 'text', 'tiled']
  test(
    'maps-' + name,
    executable(
      'test_' + name,
      'test_' + name + '.c',
      link_with: maps_checks,
      link_args: name == 'library' ? '-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup' : [],
      dependencies: [maps_dep, cmocka, dependency('threads')],
    ),
    suite: 'maps',
    timeout: 120,
  )
endforeach

platformer = executable(
  'platformer',
  '../../examples/platformer.c',
  c_args: strict_warnings,
  link_with: shared_maps,
  dependencies: hitmask_dep,
)
test('maps-example', find_program('check-platformer'), args: platformer, suite: 'maps')

# A sanitizer brings symbols of its own.
if get_option('b_sanitize') == 'none'
  test('maps-exports', find_program('check-exports'), args: [shared_maps, static_maps], suite: 'maps')
endif

if get_option('fuzz')
  # One for each folder of seeds, so that a run's time goes to one reader.
  foreach name : ['bmp', 'jpeg', 'ldtk', 'maps', 'npy', 'shapes', 'typed']
    executable(
      'fuzz-' + name,
      'fuzz_maps.c',
      'scratch.c',
      c_args: '-DTARGET="@0@"'.format(name),
      dependencies: maps_dep,
      link_args: ['-fsanitize=fuzzer', '-Wl,--wrap=linked_path,--wrap=reader_allocate'],
    )
  endforeach
endif
