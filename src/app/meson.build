app_sources = files()
subdir('schematic')
subdir('physical')
subdir('plot')
subdir('analysis')

app_needs = [adwaita_dep, draw_dep]
app_dep = declare_dependency(
  link_with: static_library('lash-app', app_sources, dependencies: app_needs),
  dependencies: app_needs,
)
