app_resources += gnome.compile_resources('lash-plot-resources', 'plot.gresource.xml', c_name: 'lash_plot')
