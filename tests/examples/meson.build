test(
  'examples',
  executable('test-examples', 'test-examples.c', dependencies: [support_dep, analysis_dep]),
  env: test_env,
  suite: 'examples',
  timeout: 300,
)
