app_sources += files(
  'lash-help-window.c',
  'lash-markdown.c',
)
