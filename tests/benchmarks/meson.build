benchmark(
  'sweep',
  executable('benchmark-sweep', 'benchmark-sweep.c', dependencies: support_dep),
  env: test_env,
  timeout: 300,
)
