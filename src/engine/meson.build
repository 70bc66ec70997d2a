engine_sources = files()

engine_needs = [base_dep, cvode_dep, klu_dep, lapacke_dep]
engine_dep = declare_dependency(
  link_with: static_library('lash-engine', engine_sources, dependencies: engine_needs),
  dependencies: engine_needs,
)
