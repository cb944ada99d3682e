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
cmocka = dependency('cmocka', required: get_option('tests'))

subdir('core')
if get_option('bench')
  subdir('bench')
endif
