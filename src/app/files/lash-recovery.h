/* Offers back the work that a crash left in drafts. */
#pragma once

#include "app/lash-window.h"

/* Asks over the window, if there is any such work. */
void lash_recovery_offer(LashWindow *window);
