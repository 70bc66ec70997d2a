/* A page's result as a file or on the clipboard. The page must have a current result. */
#pragma once

#include "app/analysis/lash-analysis-page.h"

bool lash_analysis_export_has_picture(LashAnalysisPage *page);

/* These two ask where to. */
void lash_analysis_export_save_table(LashAnalysisPage *page);
void lash_analysis_export_save_picture(LashAnalysisPage *page);
void lash_analysis_export_copy_table(LashAnalysisPage *page);
void lash_analysis_export_copy_picture(LashAnalysisPage *page);
