# The script must have the program's name, so it is built in a folder of its own.
custom_target(
  'bash-completion',
  output: 'hitmask',
  command: [hitmask_program, 'help', '--bash-completion'],
  capture: true,
  install: true,
  install_dir: get_option('datadir') / 'bash-completion' / 'completions',
)
