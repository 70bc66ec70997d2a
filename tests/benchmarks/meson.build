benchmark(
  'sweep',
  executable('benchmark-sweep', 'benchmark-sweep.c', dependencies: support_dep),
  env: test_env,
  timeout: 300,
)

benchmark(
  'samples',
  executable('benchmark-samples', 'benchmark-samples.c', dependencies: support_dep),
  env: test_env,
  timeout: 300,
)

# Give it a folder of fits with --test-args.
benchmark(
  'fit',
  executable('benchmark-fit', 'benchmark-fit.c', dependencies: support_dep),
  args: lashline_cli,
  depends: lashline_cli_full,
  env: test_env,
  timeout: 600,
)

benchmark(
  'orbits',
  executable('benchmark-orbits', 'benchmark-orbits.c', dependencies: support_dep),
  env: test_env,
  timeout: 300,
)

benchmark(
  'open',
  executable('benchmark-open', 'benchmark-open.c', dependencies: [draw_dep, support_dep]),
  env: test_env,
  timeout: 300,
)

benchmark(
  'components',
  executable('benchmark-components', 'benchmark-components.c', dependencies: [draw_dep, support_dep]),
  env: test_env,
  timeout: 600,
)

benchmark(
  'length',
  executable('benchmark-length', 'benchmark-length.c', dependencies: support_dep),
  args: lashline_cli,
  env: test_env,
  timeout: 300,
)

benchmark(
  'size',
  executable('benchmark-size', 'benchmark-size.c', dependencies: support_dep),
  args: lashline_cli,
  env: test_env,
  timeout: 300,
)

benchmark(
  'steppers',
  executable('benchmark-steppers', 'benchmark-steppers.c', dependencies: support_dep),
  env: test_env,
  timeout: 600,
)

benchmark(
  'laws',
  executable('benchmark-laws', 'benchmark-laws.c', dependencies: support_dep),
  env: test_env,
  timeout: 300,
)

benchmark(
  'cliffs',
  executable('benchmark-cliffs', 'benchmark-cliffs.c', dependencies: support_dep),
  env: test_env,
  timeout: 600,
)

benchmark(
  'additions',
  executable('benchmark-additions', 'benchmark-additions.c', dependencies: support_dep),
  env: test_env,
  timeout: 600,
)

if has_fmu
  benchmark(
    'fmu',
    executable('benchmark-fmu', 'benchmark-fmu.c', dependencies: fmu_host_dep),
    depends: fmu_runtime,
    args: fmu_runtime.full_path(),
    env: test_env,
  )
endif

slider_models = example_files
foreach name : ['gear-ball-screw', 'gear-mesh-backlash', 'gear-servo-hunting', 'rail-valve']
  slider_models += files('../blocks/cases/@0@.lash'.format(name))
endforeach
benchmark(
  'slider',
  executable('benchmark-slider', 'benchmark-slider.c', dependencies: rig_dep),
  args: slider_models,
  timeout: 600,
)

benchmark('frame', executable('benchmark-frame', 'benchmark-frame.c', dependencies: [draw_dep, rig_dep]), timeout: 600)

window_benchmark = executable('benchmark-window', 'benchmark-window.c', dependencies: [app_test_dep, rig_dep])
foreach name : ['stall', 'example-memory', 'live-memory']
  benchmark(name, window_benchmark, args: ['--quiet', '-p', '/' + name], env: test_env, timeout: 600)
endforeach
