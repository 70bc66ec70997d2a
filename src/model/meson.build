model_sources = files(
  'lash-document.c',
  'lash-history.c',
  'lash-value.c',
)

model_needs = [base_dep]
model_dep = declare_dependency(
  link_with: static_library('lash-model', model_sources, dependencies: model_needs),
  dependencies: model_needs,
)
