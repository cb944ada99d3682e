sources += files(
  'case.c',
  'cases.c',
  'crowd.c',
  'input_cache.c',
  'job.c',
  'replay.c',
  'settings.c',
  'strays.c',
  'suite.c',
  'user_rows.c',
  'gate/child.c',
  'gate/code_pages.c',
  'gate/gate.c',
  'gate/instructions.c',
  'gate/judge.c',
  'gate/lockstep.c',
  'gate/probe.c',
  'gate/round.c',
  'gate/side.c',
  'gate/worker.c',
  'measure/measure.c',
  'measure/score.c',
  'measure/timer_flags.c',
  'measure/trial.c',
  'measure/upkeep.c',
  'stress/audit.c',
  'stress/game.c',
  'stress/histogram.c',
  'stress/level.c',
  'stress/scene.c',
  'stress/scenes.c',
  'stress/search.c',
  'stress/series.c',
  'verify/canvas.c',
  'verify/check.c',
  'verify/edits.c',
  'verify/guard.c',
  'verify/report.c',
  'verify/rows.c',
  'verify/scenario.c',
  'verify/shrink.c',
  'verify/verify.c',
)
sources += custom_target(
  'suites',
  input: files(
    '../../data/suites/ci.json',
    '../../data/suites/full.json',
    '../../data/suites/kernels.json',
    '../../data/suites/quick.json',
  ),
  output: 'built_in_suites.c',
  command: [embed, 'built_in_suites', '@INPUT@'],
  capture: true,
)
if cc.has_header_symbol('malloc.h', 'mallinfo2')
  definitions += '-DHAVE_MALLINFO2'
endif

# Not every strict warning applies to C++.
timer = static_library(
  'timer',
  'measure/timer.cc',
  override_options: 'cpp_std=c++17',
  cpp_args: ['-Wpedantic', '-Wconversion', '-Wshadow'],
  dependencies: [bench_base, dependency('benchmark', version: '>=1.6.1', include_type: 'system')],
)
libraries += declare_dependency(link_with: timer)
