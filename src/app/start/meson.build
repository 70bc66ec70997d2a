app_sources += files(
  'lash-example-tile.c',
  'lash-start-page.c',
)
