app_resources += gnome.compile_resources('lash-schematic-resources', 'schematic.gresource.xml', c_name: 'lash_schematic')
