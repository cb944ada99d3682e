# The package that find_package(hitmask) reads after `meson install`.
fs = import('fs')
package_folder = get_option('libdir') / 'cmake' / 'hitmask'
major = meson.project_version().split('.')[0]
shared_file = fs.name(shared_hitmask.full_path())
import_file = cc.get_argument_syntax() == 'msvc' ? 'hitmask.lib' : 'libhitmask.dll.a'
sonames = {'darwin': '@rpath/' + shared_file, 'windows': ''}

maps_file = is_variable('shared_maps') ? fs.name(shared_maps.full_path()) : ''

package = {
  'VERSION': meson.project_version(),
  'MAJOR': major,
  'POINTER_SIZE': cc.sizeof('void *'),
  'PACKAGE_FOLDER': get_option('prefix') / package_folder,
  'HEADERS': get_option('prefix') / get_option('includedir'),
  'SHARED': get_option('prefix') / get_option(is_windows ? 'bindir' : 'libdir') / shared_file,
  'SONAME': sonames.get(host_machine.system(), 'libhitmask.so.' + major),
  'IMPORTS': get_option('prefix') / get_option('libdir') / import_file,
  'STATIC': get_option('prefix') / get_option('libdir') / fs.name(static_hitmask.full_path()),
  'MAPS': maps_file == '' ? '' : get_option('prefix') / get_option('libdir') / maps_file,
  'MAPS_SONAME': 'libhitmask-maps.so.' + major,
  'LIBM': libm.found() ? 'm' : '',
}
foreach name : ['hitmask-config.cmake', 'hitmask-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    configuration: package,
    install_dir: package_folder,
  )
endforeach
