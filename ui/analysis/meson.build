app_resources += gnome.compile_resources('lash-analysis-resources', 'analysis.gresource.xml', c_name: 'lash_analysis')
