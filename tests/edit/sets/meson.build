test(
  'gear-sets',
  executable('test-gear-sets', 'test-gear-sets.c', dependencies: [support_dep, edit_dep]),
  env: test_env,
  suite: 'edit',
)
