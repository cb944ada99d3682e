sources += files(
  'kind.c',
  'common/generate.c',
  'common/paths.c',
  'common/pixel_sampler.c',
  'common/rounding.c',
)
