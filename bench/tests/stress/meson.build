foreach name : ['board', 'frames', 'search']
  test(
    'stress-' + name,
    executable('test_' + name, 'test_' + name + '.c', dependencies: [program_dep, cmocka]),
    suite: 'stress',
    timeout: 120,
  )
endforeach

path_walker = executable('test_optimal_paths', 'test_optimal_paths.c', dependencies: program_dep)
test(
  'stress-own-paths',
  find_program('python3'),
  args: ['-B', files('test_own_paths.py'), path_walker],
  suite: 'stress',
  timeout: 120,
)

# Moving AI's benchmarks are not ours to ship, so this is skipped without them.
test(
  'stress-optimal-paths',
  path_walker,
  args: [meson.project_source_root() / '..' / 'shared' / 'maps' / 'movingai', '10'],
  suite: 'stress',
  timeout: 120,
)

test(
  'stress-command',
  find_program('python3'),
  args: ['-B', files('test_stress.py')],
  env: {
    'HITMASK': hitmask_program.full_path(),
    'CENTRE_PLUGIN': centre_plugin.full_path(),
    'FAULTY_PLUGIN': faulty_plugin.full_path(),
    'PYTHONPATH': meson.current_source_dir() / '..' / 'program',
  },
  depends: [hitmask_program, centre_plugin, faulty_plugin],
  suite: 'stress',
  timeout: 300,
)
