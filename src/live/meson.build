live_sources = files()

live_needs = [blocks_dep, threads_dep]
live_dep = declare_dependency(
  link_with: static_library('lash-live', live_sources, dependencies: live_needs),
  dependencies: live_needs,
)
