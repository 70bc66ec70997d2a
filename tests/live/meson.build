rig_dep = declare_dependency(
  link_with: static_library('lash-rig', 'lash-rig.c', dependencies: [live_dep, support_dep]),
  include_directories: include_directories('.'),
  dependencies: [live_dep, support_dep],
)

foreach name : ['any-edit', 'envelope', 'live-mode', 'panels', 'replay-mode', 'scout', 'stress', 'waypoints']
  test(
    'live-' + name,
    executable('test-' + name, 'test-@0@.c'.format(name), dependencies: rig_dep),
    env: test_env,
    suite: 'live',
    timeout: 600,
  )
endforeach

test(
  'live-same-bits',
  executable('test-same-bits', 'test-same-bits.c', dependencies: rig_dep),
  depends: lashline_cli,
  env: test_env,
  suite: 'cli',
  timeout: 600,
)
