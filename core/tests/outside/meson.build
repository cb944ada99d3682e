project('outside', 'c')
executable('outside', 'main.c', dependencies: dependency('hitmask'))
