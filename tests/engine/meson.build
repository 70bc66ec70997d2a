engine_tests = ['chain', 'contact', 'extremes', 'friction', 'kernels', 'massless', 'minimax', 'polynomial', 'run']
engine_tests += ['start', 'signal-laws', 'steering', 'tape', 'transitions']
foreach name : engine_tests
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: support_dep)
  test('engine-' + name, program, env: test_env, suite: 'engine', timeout: 600)
endforeach
