/* The symbol of something from the palette, as a widget. */
#pragma once

#include "edit/lash-stock.h"

#include <gtk/gtk.h>

GtkWidget *lash_stock_icon_new(const LashStock *stock, int width, int height);
