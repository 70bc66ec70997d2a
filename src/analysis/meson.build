analysis_sources = files()

analysis_needs = [blocks_dep, threads_dep]
analysis_dep = declare_dependency(
  link_with: static_library('lash-analysis', analysis_sources, dependencies: analysis_needs),
  dependencies: analysis_needs,
)
