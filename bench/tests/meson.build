if cmocka.found()
  subdir('input')
  subdir('engines')
  subdir('program')
  subdir('gate')
  subdir('stress')
  subdir('report')
endif
