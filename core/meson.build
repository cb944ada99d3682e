core_include = include_directories('include')
core_private = include_directories('include', 'src')

handle_sources = files(
  'src/agents.c',
  'src/backend.c',
  'src/bounds.c',
  'src/changes.c',
  'src/edit.c',
  'src/exclusive.c',
  'src/field.c',
  'src/flow.c',
  'src/flow_read.c',
  'src/grid.c',
  'src/index.c',
  'src/mask.c',
  'src/memory.c',
  'src/plan.c',
  'src/polygon.c',
  'src/query.c',
  'src/query_bodies.c',
  'src/query_one.c',
  'src/status.c',
  'src/summary.c',
  'src/workspace.c',
)

kernel_sources = files(
  'src/kernels/agents.c',
  'src/kernels/box_move.c',
  'src/kernels/cast.c',
  'src/kernels/cast_circle.c',
  'src/kernels/cast_clear.c',
  'src/kernels/cast_contacts.c',
  'src/kernels/cast_corners.c',
  'src/kernels/cast_legs.c',
  'src/kernels/cast_point.c',
  'src/kernels/cast_row.c',
  'src/kernels/cast_substep.c',
  'src/kernels/circle.c',
  'src/kernels/contacts.c',
  'src/kernels/distance.c',
  'src/kernels/field.c',
  'src/kernels/flow_steps.c',
  'src/kernels/footprint.c',
  'src/kernels/footprint_fill.c',
  'src/kernels/gap_far.c',
  'src/kernels/gap_flanks.c',
  'src/kernels/gap_index.c',
  'src/kernels/gap_mask.c',
  'src/kernels/gap_one.c',
  'src/kernels/gap_point.c',
  'src/kernels/index_flanks.c',
  'src/kernels/index_gaps.c',
  'src/kernels/index_rays.c',
  'src/kernels/leg_corners.c',
  'src/kernels/leg_faces.c',
  'src/kernels/march.c',
  'src/kernels/move.c',
  'src/kernels/move_slide.c',
  'src/kernels/normal.c',
  'src/kernels/overlap.c',
  'src/kernels/pair.c',
  'src/kernels/point.c',
  'src/kernels/push.c',
  'src/kernels/push_corner.c',
  'src/kernels/push_index.c',
  'src/kernels/ray.c',
  'src/kernels/ray_hit.c',
  'src/kernels/ray_march.c',
  'src/kernels/ray_one.c',
  'src/kernels/ring.c',
  'src/kernels/scan.c',
  'src/kernels/signed.c',
  'src/kernels/signed_depth.c',
  'src/kernels/table.c',
)

# Each backend's flags must match what src/backend.c asks of the CPU.
backends = {'scalar': []}
if host_machine.cpu_family() == 'x86_64'
  avx2 = ['-mavx2', '-mbmi', '-mbmi2', '-mpopcnt']
  avx512 = avx2 + [
    '-mavx512f',
    '-mavx512bw',
    '-mavx512cd',
    '-mavx512dq',
    '-mavx512vl',
    '-mavx512vbmi2',
    '-mavx512vpopcntdq',
    '-mprefer-vector-width=512',
  ]
  backends += {'avx2': avx2}
  if cc.has_multi_arguments(avx512)
    backends += {'avx512': avx512}
  endif
elif host_machine.cpu_family() == 'aarch64' and host_machine.endian() == 'little'
  backends += {'neon': []}
endif

# The header rules out traps. Knowing that lets the compiler turn more loops into vectors.
core_arguments = strict_warnings + ['-D_DEFAULT_SOURCE', '-fno-trapping-math']
handle_arguments = core_arguments
kernel_libraries = []
# Unoptimised, as in a parent project's debug build, kernels crawl and take 5 times the stack.
kernel_options = get_option('optimization') in ['0', 'g'] ? ['optimization=2'] : []
foreach name, flags : backends
  handle_arguments += '-DHM_HAS_' + name
  kernel_libraries += static_library(
    'kernels_' + name,
    kernel_sources,
    c_args: core_arguments + flags + ['-DBACKEND=' + name, '-DBACKEND_' + name],
    include_directories: core_private,
    gnu_symbol_visibility: 'hidden',
    override_options: kernel_options,
    pic: true,
  )
endforeach

libhitmask = both_libraries(
  'hitmask',
  handle_sources,
  c_args: handle_arguments,
  include_directories: core_private,
  link_whole: kernel_libraries,
  dependencies: libm,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true,
)

# Static, so that the program is one file and two builds of it can be compared side by side.
hitmask_dep = declare_dependency(
  link_with: libhitmask.get_static_lib(),
  include_directories: core_include,
  dependencies: libm,
)
meson.override_dependency('hitmask', hitmask_dep)

install_headers('include/hitmask.h', 'include/hitmask_plugin.h')
import('pkgconfig').generate(
  libhitmask,
  description: 'Batched 2D collision on bit-packed occupancy masks',
)

configure_file(
  input: 'hitmask-config.cmake.in',
  output: 'hitmask-config.cmake',
  configuration: {
    'LIBDIR': get_option('prefix') / get_option('libdir'),
    'INCLUDEDIR': get_option('prefix') / get_option('includedir'),
  },
  install_dir: get_option('libdir') / 'cmake' / 'hitmask',
)

if with_tests
  subdir('examples')
  subdir('tests')
endif
