app_resources = []
