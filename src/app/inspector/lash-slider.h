/* The slider of a quantity. One drag is one gesture of the project. */
#pragma once

#include "app/inspector/lash-field.h"

#include <gtk/gtk.h>

#define LASH_TYPE_SLIDER (lash_slider_get_type())
G_DECLARE_FINAL_TYPE(LashSlider, lash_slider, LASH, SLIDER, GtkScale)

/* Once, before it is shown. */
void lash_slider_bind(LashSlider *self, LashField *field);
