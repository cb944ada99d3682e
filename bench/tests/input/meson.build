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

foreach name : ['built_in', 'formats', 'grids', 'limits', 'pictures', 'ros', 'rows', 'survey', 'text', 'tiled']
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
  foreach name : ['maps', 'queries']
    executable(
      'fuzz-' + name,
      'fuzz_' + name + '.c',
      'scratch.c',
      dependencies: program_dep,
      link_args: '-fsanitize=fuzzer',
    )
  endforeach
endif
