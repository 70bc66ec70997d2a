/* What the driver's files share. Tests include lash-driver.h. */
#pragma once

#include "lash-driver.h"

#include <X11/Xlib.h>

/* A connection beside GTK's own, from which events are sent. */
Display *lash_stage_display(void);
/* Does what a window manager would, since none is running. */
void lash_stage_focus(GtkWindow *window);
Window lash_stage_x_window(GtkNative *native);
