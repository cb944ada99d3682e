build_flags = ['-O' + get_option('optimization'), '-ffp-contract=off', '-fno-math-errno']
if get_option('b_lto')
  build_flags += '-flto'
endif
if get_option('b_sanitize') != 'none'
  build_flags += '-fsanitize=@0@'.format(get_option('b_sanitize'))
endif

build_facts = configuration_data()
build_facts.set('VCS_TAG', '@VCS_TAG@')
build_facts.set_quoted('compiler', cc.get_id() + ' ' + cc.version())
build_facts.set_quoted('flags', ' '.join(build_flags + get_option('c_args')))

sources += vcs_tag(
  input: configure_file(
    input: 'build_facts.h.in',
    output: 'build_facts.h.in',
    configuration: build_facts,
  ),
  output: 'build_facts.h',
  command: ['git', 'describe', '--always', '--dirty', '--exclude=*'],
  fallback: 'no commit',
)

sources += files(
  'advice.c',
  'advice_words.c',
  'comparison.c',
  'comparison_store.c',
  'growth_advice.c',
  'machine.c',
  'migrate.c',
  'rank.c',
  'store.c',
  'stress.c',
  'stress_store.c',
)
