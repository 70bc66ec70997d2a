test(
  'physical-layout',
  executable('test-physical-layout', 'test-physical-layout.c', 'lash-outlines.c', dependencies: [support_dep, draw_dep]),
  env: test_env,
  suite: 'draw',
  timeout: 600,
)
