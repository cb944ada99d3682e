test(
  'interval',
  executable('test_interval', 'test_interval.c', dependencies: [program_dep, cmocka]),
  suite: 'gate',
)

foreach name : ['lockstep', 'compare', 'instructions', 'report', 'scripts', 'threads']
  test(
    name,
    find_program('python3'),
    args: files('test_@0@.py'.format(name)),
    env: {
      'HITMASK': hitmask_program.full_path(),
      'EXAMPLE_PLUGIN': plugins['example'].full_path(),
      'EXTRA_WORK_PLUGIN': extra_work_plugin.full_path(),
      'SANITIZE': '@0@'.format(get_option('b_sanitize')),
    },
    depends: [hitmask_program, plugins['example'], extra_work_plugin],
    suite: 'gate',
    timeout: 240,
  )
endforeach
