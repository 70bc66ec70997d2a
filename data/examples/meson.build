example_files = files()
