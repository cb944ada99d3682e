sources += files(
  'aid.c',
  'batch.c',
  'library.c',
  'loader.c',
  'classic/agents.c',
  'classic/cast.c',
  'classic/chase.c',
  'classic/classic.c',
  'classic/contacts.c',
  'classic/pairs.c',
  'classic/terrain.c',
)
libraries += [cc.find_library('dl', required: false), dependency('openmp', language: 'c')]
