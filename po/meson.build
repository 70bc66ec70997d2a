# build-aux/translations keeps this folder up to date.
i18n.gettext('lashline')
