sources += files(
  'arena.c',
  'classic.c',
  'job.c',
  'library.c',
  'library_phases.c',
  'loader.c',
  'plain.c',
  'recorded.c',
  'session.c',
  'terrain.c',
  'trial.c',
  'checker/canvas.c',
  'checker/check.c',
  'checker/edits.c',
  'checker/guard.c',
  'checker/scenario.c',
)
libraries += [cc.find_library('dl', required: false), dependency('threads')]
