app_resources += gnome.compile_resources('lash-physical-resources', 'physical.gresource.xml', c_name: 'lash_physical')
