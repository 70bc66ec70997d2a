engine_tests = ['banded', 'chain', 'contact', 'extremes', 'factors', 'friction', 'kernels', 'massless', 'minimax']
engine_tests += ['polynomial', 'run', 'start', 'signal-laws', 'steering', 'tape', 'transitions']
foreach name : engine_tests
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: support_dep)
  test('engine-' + name, program, env: test_env, suite: 'engine', timeout: 600)
endforeach
