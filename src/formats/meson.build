formats_sources = files(
  'lash-csv.c',
)
subdir('exchange')

formats_needs = [analysis_dep, edit_dep, gio_dep, jansson_dep, libxml_dep]
formats_dep = declare_dependency(
  link_with: static_library('lash-formats', formats_sources, dependencies: formats_needs),
  dependencies: formats_needs,
)
