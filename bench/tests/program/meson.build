foreach name : ['advice', 'cases', 'generate', 'score', 'support']
  test(
    'program-' + name,
    executable('test_' + name, 'test_' + name + '.c', dependencies: [program_dep, cmocka]),
    suite: 'program',
    timeout: 120,
  )
endforeach

centre_plugin = shared_module(
  'centre',
  'centre_plugin.c',
  name_prefix: '',
  include_directories: core_include,
)

greedy_plugin = shared_module(
  'greedy',
  'greedy_plugin.c',
  name_prefix: '',
  include_directories: core_include,
)

uncapped_plugin = shared_module(
  'uncapped',
  'uncapped_plugin.c',
  name_prefix: '',
  include_directories: core_include,
)

faulty_plugin = shared_module(
  'faulty',
  'faulty_plugin.c',
  name_prefix: '',
  c_args: '-D_GNU_SOURCE',
  include_directories: core_include,
)

foreach name : [
  'answers',
  'bench',
  'bodies',
  'budgets',
  'crowds',
  'csv',
  'inputs',
  'losses',
  'motion',
  'output',
  'query',
  'report',
  'run',
  'scoring',
  'stalled',
  'suites',
  'sweep',
  'usage',
  'verdicts',
]
  test(
    'program-' + name,
    find_program('python3'),
    args: ['-B', files('test_' + name + '.py')],
    env: {
      'HITMASK': hitmask_program.full_path(),
      'CENTRE_PLUGIN': centre_plugin.full_path(),
      'FAULTY_PLUGIN': faulty_plugin.full_path(),
      'GREEDY_PLUGIN': greedy_plugin.full_path(),
      'UNCAPPED_PLUGIN': uncapped_plugin.full_path(),
    },
    depends: [hitmask_program, centre_plugin, faulty_plugin, greedy_plugin, uncapped_plugin],
    suite: name in ['answers', 'budgets', 'run'] ? ['program', 'long'] : 'program',
    timeout: 300,
  )
endforeach

if get_option('fuzz')
  foreach name : ['results', 'suite']
    executable(
      'fuzz-' + name,
      'fuzz_' + name + '.c',
      dependencies: program_dep,
      link_args: '-fsanitize=fuzzer',
    )
  endforeach
endif
