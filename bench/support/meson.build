support_dep = declare_dependency(
  link_with: static_library(
    'support',
    'error.c',
    'output.c',
    c_args: strict_warnings,
    dependencies: bench_base,
  ),
  dependencies: bench_base,
)
