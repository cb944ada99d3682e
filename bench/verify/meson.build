verify_needs = [engines_dep, workload_dep, dependency('threads')]
verify_dep = declare_dependency(
  link_with: static_library(
    'verify',
    'agents.c',
    'canvas.c',
    'check.c',
    'contacts.c',
    'edits.c',
    'guard.c',
    'landings.c',
    'paths.c',
    'queries.c',
    'report.c',
    'rounding.c',
    'rows.c',
    'scenario.c',
    'shrink.c',
    'verify.c',
    c_args: strict_warnings,
    dependencies: verify_needs,
  ),
  dependencies: verify_needs,
)
