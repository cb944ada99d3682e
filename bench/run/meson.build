sources += files(
  'illustrate.c',
  'gate/child.c',
  'gate/gate.c',
  'gate/instructions.c',
  'gate/judge.c',
  'gate/lockstep.c',
  'gate/probe.c',
  'gate/round.c',
  'gate/side.c',
  'gate/worker.c',
  'measure/examine.c',
  'measure/measure.c',
  'measure/slices.c',
  'measure/timer_flags.c',
  'measure/turns.c',
  'stress/histogram.c',
  'stress/search.c',
  'stress/series.c',
  'verify/report.c',
  'verify/shrink.c',
  'verify/verify.c',
)

google_benchmark = dependency('benchmark', version: '>=1.6.1', include_type: 'system')

# Not every strict warning applies to C++.
timer = static_library(
  'timer',
  'measure/timer.cc',
  override_options: 'cpp_std=c++17',
  cpp_args: ['-Wpedantic', '-Wconversion', '-Wshadow'],
  dependencies: [bench_base, google_benchmark],
)
libraries += declare_dependency(link_with: timer)
