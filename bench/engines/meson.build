engines_needs = [support_dep, cc.find_library('dl', required: false)]
engines_dep = declare_dependency(
  link_with: static_library(
    'engines',
    'aid.c',
    'library.c',
    'loader.c',
    'classic/agents.c',
    'classic/cast.c',
    'classic/chase.c',
    'classic/classic.c',
    'classic/contacts.c',
    'classic/pairs.c',
    'classic/terrain.c',
    c_args: strict_warnings,
    dependencies: engines_needs,
  ),
  dependencies: engines_needs,
)
