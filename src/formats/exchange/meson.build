formats_sources += files(
  'motionsolve/lash-deck-parser.c',
  'motionsolve/lash-deck.c',
  'motionsolve/lash-export-loads.c',
  'motionsolve/lash-export-xml.c',
  'motionsolve/lash-export.c',
  'motionsolve/lash-import-loads.c',
  'motionsolve/lash-import.c',
  'motionsolve/lash-linkage-reduce.c',
  'motionsolve/lash-linkage.c',
)
