draw_sources += files(
  'lash-axis.c',
  'lash-plot-cursor.c',
  'lash-plot-curves.c',
  'lash-plot-draw.c',
  'lash-plot-layout.c',
  'lash-plot-reading.c',
  'lash-plot-render.c',
  'lash-plot-scene.c',
  'lash-tracer.c',
)
