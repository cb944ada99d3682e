input_checks = static_library(
  'input_checks',
  'program_checks.c',
  dependencies: [program_dep, cmocka],
)

foreach name : ['maps', 'rows', 'survey']
  test(
    'input-' + name,
    executable(
      'test_' + name,
      'test_' + name + '.c',
      c_args: '-DQUERY_SEEDS="@0@"'.format(meson.current_source_dir() / 'seeds/queries'),
      link_with: [input_checks, maps_checks],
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
    link_with: maps_checks,
    dependencies: program_dep,
    link_args: '-fsanitize=fuzzer',
  )
endif
