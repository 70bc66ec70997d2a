edit_sources += files()
