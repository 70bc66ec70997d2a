# build-aux/translations keeps this folder up to date.
catalogues = i18n.gettext('lashline', preset: 'glib')[0]
