edit_sources += files('lash-gear-sets.c', 'lash-set-builder.c')
