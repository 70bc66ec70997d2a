live_sources = files(
  'lash-contacts.c',
  'lash-default-plots.c',
  'lash-envelope.c',
  'lash-extent.c',
  'lash-grab.c',
  'lash-locus.c',
  'lash-measurement.c',
  'lash-noise.c',
  'lash-panels.c',
  'lash-phases.c',
  'lash-play-speed.c',
  'lash-player.c',
  'lash-plot-query.c',
  'lash-pyramid.c',
  'lash-recorder.c',
  'lash-replay.c',
  'lash-sample.c',
  'lash-scout.c',
  'lash-segment.c',
  'lash-solver.c',
  'lash-spectrum.c',
  'lash-trajectory.c',
  'lash-transport.c',
  'lash-waypoints.c',
  'lash-worker.c',
)

live_needs = [blocks_dep, threads_dep, dependency('kissfft-float', include_type: 'system')]
live_dep = declare_dependency(
  link_with: static_library('lash-live', live_sources, dependencies: live_needs),
  dependencies: live_needs,
)
