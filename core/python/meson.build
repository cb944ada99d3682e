python = import('python').find_installation()

python_include = include_directories('..')
python_options = {
  'include_directories': python_include,
  'gnu_symbol_visibility': 'hidden',
  'subdir': 'hitmask',
  'install': true,
  'install_tag': 'python-runtime',
}
python_dep = python.dependency().as_system()

python.extension_module(
  '_core',
  '../maps/units.c',
  'src/agents.c',
  'src/array.c',
  'src/aside.c',
  'src/batch.c',
  'src/binding.c',
  'src/call.c',
  'src/contacts.c',
  'src/crowd.c',
  'src/edits.c',
  'src/function.c',
  'src/grid.c',
  'src/invalid_row.c',
  'src/mask.c',
  'src/module.c',
  'src/plan.c',
  'src/queries.c',
  'src/rwlock.c',
  'src/stage.c',
  'src/strided.c',
  # This lets the compiler vectorise the loops that convert numbers.
  c_args: strict_warnings + cc.get_supported_arguments('-fno-trapping-math'),
  dependencies: [python_dep, hitmask_dep],
  kwargs: python_options,
)

if maps_can_build
  python.extension_module(
    '_readers',
    'src/readers.c',
    c_args: strict_warnings,
    dependencies: [python_dep, maps_dep],
    kwargs: python_options,
  )
else
  warning('The map readers\' libraries are missing, so hitmask.load will not work.')
endif

python.install_sources(
  'hitmask/__init__.py',
  'hitmask/_agents.py',
  'hitmask/_arrays.py',
  'hitmask/_aside.py',
  'hitmask/_core.pyi',
  'hitmask/_crowd.py',
  'hitmask/_edits.py',
  'hitmask/_errors.py',
  'hitmask/_grid.py',
  'hitmask/_load.py',
  'hitmask/_mask.py',
  'hitmask/_polygon.py',
  'hitmask/_queries.py',
  'hitmask/_queries.pyi',
  'hitmask/_readers.pyi',
  'hitmask/_results.py',
  'hitmask/_ros.py',
  'hitmask/_settings.py',
  'hitmask/_space.py',
  'hitmask/py.typed',
  subdir: 'hitmask',
  pure: false,
  install_tag: 'python-runtime',
)

meson.add_postconf_script(python, files('trim_install_plan.py'))
