project(
  'hitmask',
  'c',
  version: '2.0.0',
  meson_version: '>=0.61',
  default_options: ['c_std=c11', 'cpp_std=c++17', 'optimization=3', 'debug=true', 'warning_level=2'],
)

# Inside another project, and on systems where the program cannot run, only the library is built.
with_bench = get_option('bench') and not meson.is_subproject()
with_bench = with_bench and host_machine.system() not in ['windows', 'darwin']
with_python = get_option('python') and not meson.is_subproject()

cc = meson.get_compiler('c')
if with_bench
  add_languages('cpp', native: false)
endif

float_flags = {}
foreach line : import('fs').read('core/float-flags.txt').split('\n')
  if line.contains(': -')
    float_flags += {line.split(':')[0]: cc.get_supported_arguments(line.split(':')[1].split())}
  endif
endforeach
add_project_arguments(float_flags['all'], language: 'c')

foreach language : with_bench ? ['c', 'cpp'] : ['c']
  compiler = meson.get_compiler(language)
  if compiler.get_id() != 'clang'
    continue
  endif
  # Valgrind 3.19 gives up on clang's DWARF 5.
  debug_arguments = compiler.get_supported_arguments('-fdebug-default-version=4')
  # With more than line tables, clang 14 crashes on the sanitized AVX-512 kernels.
  user_arguments = ' '.join(get_option(language + '_args'))
  sanitized = get_option('b_sanitize') != 'none' or user_arguments.contains('-fsanitize')
  if sanitized and get_option('debug') and compiler.version().version_compare('<15')
    debug_arguments += '-gline-tables-only'
  endif
  add_project_arguments(debug_arguments, language: language)
endforeach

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

with_tests = not get_option('tests').disabled() and not meson.is_subproject()
cmocka = dependency(with_tests ? 'cmocka' : '', required: with_tests ? get_option('tests') : false)

subdir('core')
subdir('core/maps')
subdir('core/cmake')
if with_bench
  subdir('bench')
endif
if with_python
  subdir('core/python')
endif
