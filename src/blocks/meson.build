blocks_sources = files()

blocks_needs = [engine_dep, model_dep]
blocks_dep = declare_dependency(
  link_with: static_library('lash-blocks', blocks_sources, dependencies: blocks_needs),
  dependencies: blocks_needs,
)
