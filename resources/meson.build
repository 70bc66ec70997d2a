app_resources = gnome.compile_resources('lash-resources', 'lashline.gresource.xml', c_name: 'lash')
