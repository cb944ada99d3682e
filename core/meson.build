core_include = include_directories('include')
hitmask_dep = declare_dependency(include_directories: core_include, dependencies: libm)
