# Includes are written from here, as in "model/case.h", or from core, as in "maps/units.h".
bench_base = declare_dependency(
  include_directories: include_directories('.', '../core'),
  compile_args: '-D_GNU_SOURCE',
  dependencies: hitmask_dep,
)

# Each folder adds to these. They make one archive, from which a test links only what it uses.
sources = []
libraries = [bench_base, maps_dep]
definitions = []
# Without these, a classic or plain loop takes up to 1.4 times as long, by where it is linked.
alignment = cc.get_supported_arguments('-falign-functions=64', '-falign-loops=32', '-falign-jumps=32')
foreach folder : ['support', 'input', 'model', 'engines', 'workloads', 'results', 'run', 'views', 'cli']
  subdir(folder)
endforeach
program_dep = declare_dependency(
  link_with: static_library(
    'program',
    sources,
    c_args: [strict_warnings, definitions, alignment],
    dependencies: libraries,
  ),
  dependencies: libraries,
)

hitmask_program = executable(
  'hitmask',
  'cli/main.c',
  c_args: strict_warnings,
  dependencies: program_dep,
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
