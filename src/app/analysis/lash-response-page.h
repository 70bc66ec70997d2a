/* The Bode plot from a source to a signal. */
#pragma once

#include "app/analysis/lash-analysis-page.h"

#define LASH_TYPE_RESPONSE_PAGE (lash_response_page_get_type())
G_DECLARE_FINAL_TYPE(LashResponsePage, lash_response_page, LASH, RESPONSE_PAGE, LashAnalysisPage)
