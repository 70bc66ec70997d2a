app_sources += files(
  'lash-draft.c',
  'lash-opening.c',
  'lash-recovery.c',
  'lash-signal-export.c',
  'lash-store.c',
)
