test(
  'engines',
  executable('test_engines', 'test_engines.c', dependencies: [program_dep, cmocka]),
  suite: 'engines',
)
test(
  'kinds',
  executable('test_kinds', 'test_kinds.c', dependencies: [program_dep, cmocka]),
  suite: 'engines',
)
test(
  'verify catches flaws',
  executable('test_verify', 'test_verify.c', dependencies: [program_dep, cmocka]),
  args: meson.current_build_dir() / 'failure',
  suite: ['engines', 'long'],
  timeout: 120,
)

test('verify', hitmask_program, args: ['verify', '--cases', '360'], suite: 'engines', timeout: 300)

test_plugins = [shared_module('bad', 'bad_plugin.c', dependencies: libm, kwargs: plugin_options)]
test_plugins += shared_module(
  'unexported',
  'bad_plugin.c',
  c_args: '-Dhm_plugin_entry=another_name',
  dependencies: libm,
  kwargs: plugin_options,
)
foreach name, plugin : plugins
  test_plugins += plugin
endforeach
test(
  'plug-ins',
  find_program('python3'),
  args: [files('test_plugins.py'), hitmask_program, test_plugins],
  suite: ['engines', 'long'],
  timeout: 120,
)
