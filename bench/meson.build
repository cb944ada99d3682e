# Each folder is a static library, so that tests and fuzzers link only what they use.
# Includes are written from here, as in "maps/map.h".
bench_base = declare_dependency(
  include_directories: include_directories('.'),
  compile_args: '-D_GNU_SOURCE',
  dependencies: hitmask_dep,
)

subdir('support')
subdir('text')
subdir('maps')
subdir('workload')
subdir('engines')
subdir('results')
subdir('measure')
subdir('verify')
subdir('stress')
subdir('gate')
subdir('cli')
subdir('peers')
subdir('tests')
