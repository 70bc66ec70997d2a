test(
  'app-physical-view',
  executable('test-physical-view', 'test-physical-view.c', dependencies: app_test_dep),
  kwargs: app_test_args,
)
