app_sources = files('lash-chooser.c', 'lash-project.c', 'lash-style.c', 'lash-widgets.c')
subdir('schematic')
subdir('physical')
subdir('plot')
subdir('analysis')

app_needs = [adwaita_dep, draw_dep]
# Nothing calls into the resources, which register themselves, so they are linked whole.
app_dep = declare_dependency(
  link_with: static_library('lash-app', app_sources, dependencies: app_needs),
  link_whole: static_library('lash-resources', app_resources, dependencies: gio_dep),
  dependencies: app_needs,
)
