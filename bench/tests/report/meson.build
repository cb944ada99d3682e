report_test_needs = files('../../../data/maps/office.yaml') + [plugins['example']]
test(
  'page',
  find_program('python3'),
  args: ['-B', files('test_page.py'), hitmask_program, report_test_needs],
  suite: ['report', 'long'],
  timeout: 180,
)
test(
  'axes',
  executable('test_axis', 'test_axis.c', dependencies: [program_dep, cmocka]),
  suite: 'report',
)
