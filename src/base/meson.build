base_sources = files()

base_needs = [common_dep]
base_dep = declare_dependency(
  link_with: static_library('lash-base', base_sources, dependencies: base_needs),
  dependencies: base_needs,
)
