# Translations
