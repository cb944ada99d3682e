# Each is NAME.c here, which defines NAME_command. --help lists them in this order.
commands = [
  'sweep',
  'agents',
  'stress',
  'info',
  'query',
  'bench',
  'run',
  'verify',
  'compare',
  'report',
  'help',
]

cli_sources = files(
  'command.c',
  'companions.c',
  'manual_bash.c',
  'manual_help.c',
  'manual_man.c',
  'measuring.c',
  'publish.c',
  'selection.c',
)
command_list = ''
foreach name : commands
  cli_sources += files(name + '.c')
  command_list += 'COMMAND(@0@)'.format(name)
endforeach

cli_needs = [measure_dep, verify_dep, stress_dep, gate_dep, report_dep]

cli_dep = declare_dependency(
  link_with: static_library(
    'cli',
    cli_sources,
    c_args: [strict_warnings, '-DCOMMANDS=' + command_list],
    dependencies: cli_needs,
  ),
  dependencies: cli_needs,
)
