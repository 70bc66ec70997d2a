app_sources += files()
