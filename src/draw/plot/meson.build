draw_sources += files('lash-axis.c')
