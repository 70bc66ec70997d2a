/* The list of natural modes. The chosen one stays chosen through edits, so that it can be watched as it changes.
 *
 * Signals:
 *   mode-chosen (LashMachine *machine, const LashNaturalMode *mode)   both NULL when none is, or the page is hidden */
#pragma once

#include "app/analysis/lash-analysis-page.h"

#define LASH_TYPE_MODES_PAGE (lash_modes_page_get_type())
G_DECLARE_FINAL_TYPE(LashModesPage, lash_modes_page, LASH, MODES_PAGE, LashAnalysisPage)
