draw_sources += files()
