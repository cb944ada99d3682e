suite_files = files(
  '../../data/suites/ci.json',
  '../../data/suites/full.json',
  '../../data/suites/kernels.json',
  '../../data/suites/quick.json',
)

built_in_suites = custom_target(
  'suites',
  input: suite_files,
  output: 'built_in_suites.c',
  command: [find_program('embed-suites'), '@INPUT@'],
  capture: true,
)

workload_needs = [support_dep, text_dep, maps_dep]

workload_dep = declare_dependency(
  link_with: static_library(
    'workload',
    'batch.c',
    'case.c',
    'cases.c',
    'crowd.c',
    'generate.c',
    'kind.c',
    'settings.c',
    'spots.c',
    'stock.c',
    'suite.c',
    'user_rows.c',
    built_in_suites,
    c_args: strict_warnings,
    dependencies: workload_needs,
  ),
  dependencies: workload_needs,
)
