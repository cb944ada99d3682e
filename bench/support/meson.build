jansson = dependency('jansson', version: '>=2.13')

support_dep = declare_dependency(
  link_with: static_library(
    'support',
    'error.c',
    'field.c',
    'json.c',
    'memory.c',
    'output.c',
    'progress.c',
    'statistics.c',
    'words.c',
    c_args: strict_warnings,
    dependencies: [bench_base, jansson],
  ),
  dependencies: [bench_base, jansson],
)
