/* A sweep as a curve, a map or a bifurcation diagram. Activating a point loads its values into the model. */
#pragma once

#include "app/analysis/lash-analysis-page.h"

#define LASH_TYPE_SWEEP_PAGE (lash_sweep_page_get_type())
G_DECLARE_FINAL_TYPE(LashSweepPage, lash_sweep_page, LASH, SWEEP_PAGE, LashAnalysisPage)
