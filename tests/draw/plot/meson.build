foreach name : ['axis', 'plot']
  test(
    'draw-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [draw_dep, rig_dep]),
    env: test_env,
    suite: 'draw',
    timeout: 300,
  )
endforeach
