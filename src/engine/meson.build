engine_sources = files(
  'lash-behaviour.c',
  'lash-carry.c',
  'lash-chain.c',
  'lash-cvode.c',
  'lash-dynamics.c',
  'lash-elimination.c',
  'lash-exits.c',
  'lash-factors.c',
  'lash-failure.c',
  'lash-faults.c',
  'lash-fit.c',
  'lash-holding.c',
  'lash-jump.c',
  'lash-laws.c',
  'lash-ledger.c',
  'lash-linear-behaviour.c',
  'lash-linear-modes.c',
  'lash-linear-response.c',
  'lash-lumped.c',
  'lash-minimax.c',
  'lash-newton.c',
  'lash-polynomial.c',
  'lash-pose.c',
  'lash-reading.c',
  'lash-regime.c',
  'lash-resistances.c',
  'lash-rounding.c',
  'lash-rows.c',
  'lash-run.c',
  'lash-series.c',
  'lash-settle.c',
  'lash-spectrum.c',
  'lash-start.c',
  'lash-state.c',
  'lash-step.c',
  'lash-switching.c',
  'lash-system.c',
  'lash-ties.c',
  'lash-waveform.c',
)

engine_needs = [base_dep, cvode_dep, klu_dep, lapacke_dep, threads_dep]

# For each number of lanes. lash_kernels() picks one as the program runs.
widths = {'2': []} + (host_machine.cpu_family() == 'x86_64' ? {'4': ['-mavx2']} : {})
kernel_libraries = []
foreach lanes, flags : widths
  kernel_libraries += static_library(
    'lash-kernels-' + lanes,
    'lash-kernels.c',
    'lash-recurrence.c',
    c_args: flags + ['-DLASH_LANES=' + lanes],
    dependencies: base_dep,
  )
endforeach

engine_dep = declare_dependency(
  link_with: static_library('lash-engine', engine_sources, link_whole: kernel_libraries, dependencies: engine_needs),
  dependencies: engine_needs,
)
