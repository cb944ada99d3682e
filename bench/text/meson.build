text_dep = declare_dependency(
  link_with: static_library(
    'text',
    'cells.c',
    'decode.c',
    'header.c',
    'input.c',
    'number.c',
    'rows.c',
    'signature.c',
    c_args: strict_warnings,
    dependencies: support_dep,
  ),
  dependencies: support_dep,
)
