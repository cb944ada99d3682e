gate_dep = declare_dependency(
  link_with: static_library(
    'gate',
    'child.c',
    'comparison.c',
    'gate.c',
    'instructions.c',
    'interval.c',
    'lockstep.c',
    'own_code.c',
    'probe.c',
    'round.c',
    'side.c',
    'view_json.c',
    'view_junit.c',
    'view_table.c',
    'worker.c',
    c_args: strict_warnings,
    dependencies: measure_dep,
  ),
  dependencies: measure_dep,
)

# For scripts/measure-gate and the tests. It is not installed.
extra_work_plugin = shared_module(
  'extra-work',
  'extra_work.c',
  name_prefix: '',
  c_args: strict_warnings,
  dependencies: engines_dep,
  gnu_symbol_visibility: 'hidden',
)
