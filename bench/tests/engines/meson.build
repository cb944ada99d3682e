test(
  'engines',
  executable('test_engines', 'test_engines.c', dependencies: [verify_dep, cmocka]),
  suite: 'engines',
)
test(
  'verify catches flaws',
  executable('test_verify', 'test_verify.c', dependencies: [verify_dep, cmocka]),
  args: meson.current_build_dir() / 'failure',
  suite: 'engines',
  timeout: 120,
)
