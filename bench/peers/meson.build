# Plug-ins for --plugin. `plugins` maps each one's name to its target.
plugin_options = {
  'name_prefix': '',
  'include_directories': core_include,
  'gnu_symbol_visibility': 'hidden',
}
plugins = {}
foreach name : ['example', 'box-pixels', 'cell-walk', 'expanded-rays', 'outline-walk']
  plugins += {
    name: shared_module(
      name,
      name + '.c',
      dependencies: [libm, cc.find_library('dl', required: false)],
      kwargs: plugin_options,
    ),
  }
endforeach

# Only these link libhitmask. They time the parts of it that no kind of query reaches.
probes = {
  'one-by-one': ['one-by-one.c', []],
  'batches-of-one': ['one-by-one.c', ['-DAS_BATCHES']],
  'field': ['field.c', []],
  'draw-and-erase': ['draw-and-erase.c', []],
}
foreach name, probe : probes
  plugins += {
    name: shared_module(
      name,
      probe[0],
      c_args: probe[1] + ['-DPLUGIN_NAME="@0@"'.format(name)],
      dependencies: hitmask_dep,
      kwargs: plugin_options,
    ),
  }
endforeach

wanted = get_option('peers')

chipmunk = cc.find_library('chipmunk', has_headers: 'chipmunk/chipmunk.h', required: wanted)
if chipmunk.found()
  indexes = {'chipmunk': 'SPATIAL_HASH', 'chipmunk-tree': 'BOX_TREE', 'chipmunk-sweep': 'SWEEP'}
  foreach name, index : indexes
    plugins += {
      name: shared_module(
        name,
        'chipmunk.c',
        c_args: ['-DCHIPMUNK_INDEX=' + index, '-DPLUGIN_NAME="@0@"'.format(name)],
        dependencies: [chipmunk, libm],
        kwargs: plugin_options,
      ),
    }
  endforeach
endif

if add_languages('cpp', native: false, required: wanted)
  peer_compiler = meson.get_compiler('cpp')
  plugin_options += {'override_options': ['cpp_std=c++17']}

  if peer_compiler.has_header('nanoflann.hpp', required: wanted)
    plugins += {
      'nanoflann': shared_module(
        'nanoflann',
        'nanoflann.cpp',
        cpp_args: '-fno-math-errno',
        dependencies: dependency('threads'),
        kwargs: plugin_options,
      ),
    }
  endif

  # Debian's opencv4.pc comes only with the whole of OpenCV, and two of its libraries are enough.
  opencv = dependency('opencv4', include_type: 'system', required: false)
  if not opencv.found()
    headers = ['-isystem', '/usr/include/opencv4']
    if peer_compiler.has_header('opencv2/imgproc.hpp', args: headers, required: wanted)
      opencv = declare_dependency(
        compile_args: headers,
        dependencies: [
          peer_compiler.find_library('opencv_imgproc'),
          peer_compiler.find_library('opencv_core'),
        ],
      )
    endif
  endif
  if opencv.found()
    plugins += {
      'opencv-signed': shared_module(
        'opencv-signed',
        'opencv-signed.cpp',
        dependencies: opencv,
        kwargs: plugin_options,
      ),
    }
    foreach name, choice : {'opencv': [], 'opencv-bilinear': ['-DBILINEAR']}
      plugins += {
        name: shared_module(
          name,
          'opencv.cpp',
          cpp_args: choice + ['-fno-math-errno', '-DPLUGIN_NAME="@0@"'.format(name)],
          dependencies: opencv,
          kwargs: plugin_options,
        ),
      }
    endforeach
  endif
endif
