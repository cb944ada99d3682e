stress_needs = [measure_dep, verify_dep]

stress_dep = declare_dependency(
  link_with: static_library(
    'stress',
    'audit.c',
    'game.c',
    'histogram.c',
    'level.c',
    'rig_classic.c',
    'rig_library.c',
    'scene.c',
    'scenes.c',
    'search.c',
    'series.c',
    c_args: [
      strict_warnings,
      cc.has_header_symbol('malloc.h', 'mallinfo2') ? ['-DHAVE_MALLINFO2'] : [],
    ],
    dependencies: stress_needs,
  ),
  dependencies: stress_needs,
)
