examples = []
foreach name : ['chase', 'lidar', 'warehouse']
  examples += executable(name, name + '.c', c_args: strict_warnings, dependencies: hitmask_dep)
endforeach
