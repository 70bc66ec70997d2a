app_test_needs = [app_dep, dependency('xtst', include_type: 'system'), dependency('x11', include_type: 'system')]
app_test_dep = declare_dependency(
  link_with: static_library('lash-driver', 'lash-driver.c', 'lash-stage.c', dependencies: app_test_needs),
  include_directories: [include_directories('.'), test_include],
  dependencies: app_test_needs,
)
app_test_args = {'env': test_env, 'suite': 'app', 'timeout': 900}

foreach name : ['driver']
  test('app-' + name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: app_test_dep), kwargs: app_test_args)
endforeach
