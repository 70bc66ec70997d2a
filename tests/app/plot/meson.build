foreach name : ['plot-view', 'tweaking']
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [app_test_dep, rig_dep])
  test('app-' + name, program, kwargs: app_test_args)
endforeach
