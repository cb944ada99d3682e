# Each is NAME.c here, which defines NAME_command. --help lists them in this order.
commands = [
  'sweep',
  'agents',
  'stress',
  'info',
  'query',
  'generate',
  'score',
  'bench',
  'run',
  'verify',
  'compare',
  'report',
  'help',
]

sources += files(
  'command.c',
  'file_case.c',
  'manual_bash.c',
  'manual_help.c',
  'manual_man.c',
  'measuring.c',
  'publish.c',
  'selection.c',
)
command_list = ''
foreach name : commands
  sources += files(name + '.c')
  command_list += 'COMMAND(@0@)'.format(name)
endforeach
definitions += '-DCOMMANDS=' + command_list
