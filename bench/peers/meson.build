# Plug-ins for --plugin. `plugins` maps each one's name to its target.
# In `peers`, each name has a source, a definition that picks its variant, and its dependencies.
peers = {}
foreach name : ['example', 'box-pixels', 'cell-walk', 'outline-walk']
  peers += {name: [name + '.c', [], libm]}
endforeach

# Only these link libhitmask. They time the parts of it that no kind of query reaches.
peers += {
  'batches-of-one': ['probes.c', '-DDRAWS=0', hitmask_dep],
  'draw-and-erase': ['probes.c', '-DDRAWS=1', hitmask_dep],
}

wanted = get_option('peers')

chipmunk = cc.find_library('chipmunk', has_headers: 'chipmunk/chipmunk.h', required: wanted)
if chipmunk.found()
  peers += {
    'chipmunk': ['chipmunk.c', '-DCHIPMUNK_INDEX=SPATIAL_HASH', [chipmunk, libm]],
    'chipmunk-tree': ['chipmunk.c', '-DCHIPMUNK_INDEX=BOX_TREE', [chipmunk, libm]],
    'chipmunk-sweep': ['chipmunk.c', '-DCHIPMUNK_INDEX=SWEEP', [chipmunk, libm]],
  }
endif

embree = cc.find_library('embree4', has_headers: 'embree4/rtcore.h', required: false)
if not embree.found()
  embree = cc.find_library('embree3', has_headers: 'embree3/rtcore.h', required: wanted)
endif
if embree.found()
  peers += {'embree': ['embree.c', [], [embree, libm]]}
endif

peer_compiler = meson.get_compiler('cpp')
if peer_compiler.has_header('nanoflann.hpp', required: wanted)
  peers += {'nanoflann': ['nanoflann.cpp', [], dependency('threads')]}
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
  peers += {
    'opencv': ['opencv.cpp', [], opencv],
    'opencv-bilinear': ['opencv.cpp', '-DBILINEAR', opencv],
    'opencv-signed': ['opencv.cpp', [], opencv],
  }
endif

plugin_options = {
  'name_prefix': '',
  'include_directories': core_include,
  'gnu_symbol_visibility': 'hidden',
}
plugins = {}
foreach name, peer : peers
  definitions_of_peer = [peer[1], '-DPLUGIN_NAME="@0@"'.format(name)]
  plugins += {
    name: shared_module(
      name,
      peer[0],
      c_args: definitions_of_peer,
      cpp_args: definitions_of_peer + '-fno-math-errno',
      dependencies: peer[2],
      kwargs: plugin_options,
    ),
  }
endforeach
