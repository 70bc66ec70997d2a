# lashline-cli
