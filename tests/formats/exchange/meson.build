foreach name : ['modelica', 'motionsolve']
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: support_dep)
  test('formats-' + name, program, env: test_env, suite: 'formats', timeout: 300)
endforeach
