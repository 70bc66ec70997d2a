/* The table of every impact of the run. Choosing a row moves the timeline there. */
#pragma once

#include "app/analysis/lash-analysis-page.h"

#define LASH_TYPE_IMPACTS_PAGE (lash_impacts_page_get_type())
G_DECLARE_FINAL_TYPE(LashImpactsPage, lash_impacts_page, LASH, IMPACTS_PAGE, LashAnalysisPage)
