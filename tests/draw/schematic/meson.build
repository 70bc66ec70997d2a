foreach name : ['layout', 'undo']
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [draw_dep, support_dep])
  test('schematic-' + name, program, env: test_env, suite: 'draw', timeout: 300)
endforeach
