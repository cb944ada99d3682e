add_languages('cpp', native: false)

# Not every strict warning applies to C++.
timer = static_library(
  'timer',
  'timer.cc',
  override_options: 'cpp_std=c++17',
  cpp_args: ['-Wpedantic', '-Wconversion', '-Wshadow'],
  dependencies: [support_dep, dependency('benchmark', version: '>=1.7', include_type: 'system')],
)

measure_needs = [engines_dep, results_dep, workload_dep, dependency('openmp', language: 'c')]

measure_dep = declare_dependency(
  link_with: static_library(
    'measure',
    'campaign.c',
    'crater.c',
    'score.c',
    'solver.c',
    'subject.c',
    'trial.c',
    c_args: strict_warnings,
    dependencies: measure_needs,
    link_with: timer,
  ),
  dependencies: measure_needs,
)
