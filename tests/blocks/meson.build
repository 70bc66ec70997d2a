foreach name : ['cases', 'kinds']
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: support_dep)
  test('blocks-' + name, program, env: test_env, suite: ['blocks', 'engine'], timeout: 300)
endforeach

program = executable('test-catalogue', 'test-catalogue.c', dependencies: [support_dep, draw_dep])
test('blocks-catalogue', program, env: test_env, suite: 'blocks', timeout: 300)

program = executable('test-properties', 'lash-networks.c', 'test-properties.c', dependencies: support_dep)
test('blocks-properties', program, env: test_env, suite: 'blocks', timeout: 600)

program = executable('test-reference', 'test-reference.c', dependencies: support_dep)
test('blocks-reference', program, env: test_env, suite: 'blocks')
run_target('block-reference', command: [program, '--write'], env: test_env)
