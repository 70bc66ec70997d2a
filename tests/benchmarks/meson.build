benchmark(
  'sweep',
  executable('benchmark-sweep', 'benchmark-sweep.c', dependencies: support_dep),
  env: test_env,
  timeout: 300,
)

benchmark(
  'open',
  executable('benchmark-open', 'benchmark-open.c', dependencies: [draw_dep, support_dep]),
  env: test_env,
  timeout: 300,
)

benchmark(
  'length',
  executable('benchmark-length', 'benchmark-length.c', dependencies: support_dep),
  args: lashline_cli,
  env: test_env,
  timeout: 300,
)

benchmark(
  'size',
  executable('benchmark-size', 'benchmark-size.c', dependencies: support_dep),
  args: lashline_cli,
  env: test_env,
  timeout: 300,
)

benchmark(
  'steppers',
  executable('benchmark-steppers', 'benchmark-steppers.c', dependencies: support_dep),
  env: test_env,
  timeout: 600,
)
