data_dir = get_option('datadir')

install_data(app_id + '.gschema.xml', install_dir: data_dir / 'glib-2.0/schemas')
# For the app to find when it runs from the build folder.
compiled_schemas = gnome.compile_schemas(build_by_default: true, depend_files: app_id + '.gschema.xml')

install_data('icons' / app_id + '.svg', install_dir: data_dir / 'icons/hicolor/scalable/apps')
install_data('icons' / app_id + '-symbolic.svg', install_dir: data_dir / 'icons/hicolor/symbolic/apps')

po_dir = meson.project_source_root() / 'po'
desktop_file = i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: po_dir,
  install: true,
  install_dir: data_dir / 'applications',
)
metainfo_file = i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: po_dir,
  install: true,
  install_dir: data_dir / 'metainfo',
)
mime_file = i18n.merge_file(
  input: app_id + '.mime.xml.in',
  output: app_id + '.xml',
  po_dir: po_dir,
  install: true,
  install_dir: data_dir / 'mime/packages',
)

man_pages = files('man/lashline-cli.1', 'man/lashline.1')
install_man(man_pages)

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)

subdir('examples')
