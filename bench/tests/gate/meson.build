test(
  'interval',
  executable('test_interval', 'test_interval.c', dependencies: [program_dep, cmocka]),
  suite: 'gate',
)

no_point_plugin = shared_module(
  'no-point',
  'no_point_plugin.c',
  name_prefix: '',
  dependencies: program_dep,
  gnu_symbol_visibility: 'hidden',
)

kernel_archives = []
foreach archive : kernel_libraries
  kernel_archives += archive.full_path()
endforeach

foreach name : ['lockstep', 'compare', 'coverage', 'instructions', 'report', 'scripts', 'threads']
  test(
    name,
    find_program('python3'),
    args: files('test_@0@.py'.format(name)),
    env: {
      'HITMASK': hitmask_program.full_path(),
      'EXAMPLE_PLUGIN': plugins['example'].full_path(),
      'EXTRA_WORK_PLUGIN': extra_work_plugin.full_path(),
      'NO_POINT_PLUGIN': no_point_plugin.full_path(),
      'KERNELS': ':'.join(kernel_archives),
      'SANITIZE': '@0@'.format(get_option('b_sanitize')),
    },
    depends: [hitmask_program, plugins['example'], extra_work_plugin, no_point_plugin],
    suite: name in ['lockstep', 'scripts'] ? ['gate', 'long'] : 'gate',
    timeout: 240,
  )
endforeach
