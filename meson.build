project(
  'hitmask',
  'c',
  version: '1.0.0',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'cpp_std=c++17', 'optimization=3', 'debug=true', 'warning_level=2'],
)

cc = meson.get_compiler('c')

# A fused multiply-add rounds once where the source rounds twice, and so changes answers.
add_project_arguments('-ffp-contract=off', '-fno-math-errno', language: 'c')

# For the product's source; tests get the usual warnings only.
strict_warnings = cc.get_supported_arguments(
  '-Wpedantic',
  '-Wconversion',
  '-Wshadow',
  '-Wstrict-prototypes',
  '-Wmissing-prototypes',
  '-Wcast-qual',
  '-Wformat=2',
  '-Wundef',
  '-Wvla',
)

libm = cc.find_library('m', required: false)

# Inside another project, only the library is built.
with_bench = get_option('bench') and not meson.is_subproject()
with_tests = not get_option('tests').disabled() and not meson.is_subproject()
cmocka = dependency(with_tests ? 'cmocka' : '', required: with_tests ? get_option('tests') : false)

subdir('core')
if with_bench
  subdir('bench')
endif
