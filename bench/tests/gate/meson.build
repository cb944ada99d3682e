test(
  'interval',
  executable('test_interval', 'test_interval.c', dependencies: [program_dep, cmocka]),
  suite: 'gate',
)

test(
  'timer-header',
  executable('test_timer_header', 'test_timer_header.cc', dependencies: [bench_base, google_benchmark]),
  suite: 'gate',
)

gate_plugins = {}
foreach name, definitions : {'library': [], 'no-point': '-DNO_POINT'}
  gate_plugins += {
    name: shared_module(
      name,
      'library_plugin.c',
      name_prefix: '',
      c_args: definitions,
      dependencies: program_dep,
      gnu_symbol_visibility: 'hidden',
    ),
  }
endforeach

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
      'LIBRARY_PLUGIN': gate_plugins['library'].full_path(),
      'NO_POINT_PLUGIN': gate_plugins['no-point'].full_path(),
      'KERNELS': ':'.join(kernel_archives),
      'SANITIZE': '@0@'.format(get_option('b_sanitize')),
    },
    depends: [hitmask_program, plugins['example'], gate_plugins['library'], gate_plugins['no-point']],
    suite: name in ['lockstep', 'scripts'] ? ['gate', 'long'] : 'gate',
    timeout: 240,
  )
endforeach
