project('outside', 'c')
executable('outside', 'main.c', dependencies: dependency('hitmask'))
executable('platformer', 'platformer.c', dependencies: dependency('hitmask-maps'))
