engine_sources = files(
  'lash-behaviour.c',
  'lash-dynamics.c',
  'lash-elimination.c',
  'lash-factors.c',
  'lash-faults.c',
  'lash-fit.c',
  'lash-laws.c',
  'lash-linear-behaviour.c',
  'lash-linear-modes.c',
  'lash-linear-response.c',
  'lash-polynomial.c',
  'lash-pose.c',
  'lash-regime.c',
  'lash-rows.c',
  'lash-settle.c',
  'lash-start.c',
  'lash-system.c',
  'lash-ties.c',
  'lash-waveform.c',
)

engine_needs = [base_dep, cvode_dep, klu_dep, lapacke_dep]
engine_dep = declare_dependency(
  link_with: static_library('lash-engine', engine_sources, dependencies: engine_needs),
  dependencies: engine_needs,
)
