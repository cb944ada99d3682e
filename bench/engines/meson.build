sources += files(
  'batch.c',
  'library.c',
  'loader.c',
  'picture.c',
  'plain.c',
  'session.c',
  'classic/board.c',
  'classic/box_move.c',
  'classic/cast.c',
  'classic/cells.c',
  'classic/classic.c',
  'classic/footprint.c',
  'classic/move.c',
  'classic/push.c',
  'classic/terrain.c',
)
libraries += [cc.find_library('dl', required: false), dependency('threads')]
