app_sources += files('lash-playback-run.c', 'lash-playback-signals.c', 'lash-playback.c')
