workload_dep = declare_dependency(
  link_with: static_library(
    'workload',
    'batch.c',
    'kind.c',
    c_args: strict_warnings,
    dependencies: support_dep,
  ),
  dependencies: support_dep,
)
