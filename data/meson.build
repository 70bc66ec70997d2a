data_dir = get_option('datadir')

install_data(app_id + '.gschema.xml', install_dir: data_dir / 'glib-2.0/schemas')
# For the app to find when it runs from the build folder.
compiled_schemas = gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')

install_data('icons' / app_id + '.svg', install_dir: data_dir / 'icons/hicolor/scalable/apps')
install_data('icons' / app_id + '-symbolic.svg', install_dir: data_dir / 'icons/hicolor/symbolic/apps')

subdir('examples')
