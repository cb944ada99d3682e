sources += files(
  '../../core/maps/units.c',
  'maps/draw.c',
  'maps/folder.c',
  'maps/map.c',
  'maps/survey.c',
  'text/header.c',
  'text/header_search.c',
  'text/rows.c',
)
