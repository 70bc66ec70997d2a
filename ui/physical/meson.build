app_resources += []
