foreach name : ['csv', 'file', 'project-file', 'table']
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: support_dep)
  test('formats-' + name, program, env: test_env, suite: 'formats')
endforeach
