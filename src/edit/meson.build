edit_sources = files()
subdir('sets')

edit_needs = [blocks_dep]
edit_dep = declare_dependency(
  link_with: static_library('lash-edit', edit_sources, dependencies: edit_needs),
  dependencies: edit_needs,
)
