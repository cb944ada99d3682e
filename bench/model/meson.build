sources += files(
  'batch.c',
  'budget.c',
  'case.c',
  'cases.c',
  'grid.c',
  'illustration.c',
  'input_cache.c',
  'kind.c',
  'metric.c',
  'picture.c',
  'result.c',
  'settings.c',
  'suite.c',
  'user_rows.c',
)
sources += custom_target(
  'suites',
  input: files(
    '../../data/suites/ci.json',
    '../../data/suites/full.json',
    '../../data/suites/kernels.json',
    '../../data/suites/levels.json',
    '../../data/suites/quick.json',
  ),
  output: 'built_in_suites.c',
  command: [embed, 'built_in_suites', '@INPUT@'],
  capture: true,
)
