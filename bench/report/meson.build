page_assets = custom_target(
  'page-assets',
  input: ['page.css', 'page.js'],
  output: 'page_assets.c',
  command: [find_program('embed'), '@INPUT@'],
  capture: true,
)

report_dep = declare_dependency(
  link_with: static_library(
    'report',
    'axis.c',
    'chart.c',
    'close_up.c',
    'crowds.c',
    'faults.c',
    'frames.c',
    'labels.c',
    'page.c',
    'picture.c',
    'ratios.c',
    'recommendation.c',
    'replay.c',
    'report.c',
    'runs.c',
    'tradeoff.c',
    page_assets,
    c_args: strict_warnings,
    dependencies: gate_dep,
  ),
  dependencies: gate_dep,
)
