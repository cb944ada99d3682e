input_checks = static_library(
  'input_checks',
  'checks.c',
  'scratch.c',
  c_args: [
    '-DSEEDS="@0@"'.format(meson.current_source_dir() / 'seeds'),
    '-DDATA="@0@"'.format(meson.project_source_root() / 'data'),
  ],
  dependencies: [program_dep, cmocka],
)

foreach name : ['built_in', 'formats', 'grids', 'ldtk', 'limits', 'pictures', 'ros', 'rows', 'shapes', 'survey', 'text', 'tiled']
  test(
    'input-' + name,
    executable(
      'test_' + name,
      'test_' + name + '.c',
      link_with: input_checks,
      dependencies: [program_dep, cmocka],
    ),
    suite: 'input',
    timeout: 120,
  )
endforeach

if get_option('fuzz')
  executable(
    'fuzz-queries',
    'fuzz_queries.c',
    'scratch.c',
    dependencies: program_dep,
    link_args: '-fsanitize=fuzzer',
  )
  # One for each folder of seeds, so that a run's time goes to one reader.
  foreach name : ['bmp', 'jpeg', 'ldtk', 'maps', 'npy', 'shapes', 'typed']
    executable(
      'fuzz-' + name,
      'fuzz_maps.c',
      'scratch.c',
      c_args: '-DTARGET="@0@"'.format(name),
      dependencies: program_dep,
      link_args: ['-fsanitize=fuzzer', '-Wl,--wrap=linked_path,--wrap=reader_allocate'],
    )
  endforeach
endif
