foreach name : ['document', 'history']
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: support_dep)
  test('model-' + name, program, env: test_env, suite: 'model')
endforeach
