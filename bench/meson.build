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
subdir('report')
subdir('cli')

hitmask_program = executable(
  'hitmask',
  'cli/main.c',
  c_args: strict_warnings,
  dependencies: cli_dep,
  install: true,
)

# The program writes its own man page and completion script.
if meson.can_run_host_binaries()
  custom_target(
    'man-page',
    output: 'hitmask.1',
    command: [hitmask_program, 'help', '--man'],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
  subdir('cli/completion')
endif

subdir('peers')
subdir('tests')
