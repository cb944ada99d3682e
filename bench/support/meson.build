sources += files(
  'corners.c',
  'error.c',
  'field.c',
  'interrupt.c',
  'isolate.c',
  'json.c',
  'memory.c',
  'output.c',
  'progress.c',
  'record.c',
  'statistics.c',
  'threads.c',
  'words.c',
)
libraries += dependency('jansson', version: '>=2.13')
embed = find_program('embed')
