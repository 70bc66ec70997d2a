/* The application: its windows, its shortcuts, and what is offered back after a crash. */
#pragma once

#include <adwaita.h>

#define LASH_TYPE_APPLICATION (lash_application_get_type())
G_DECLARE_FINAL_TYPE(LashApplication, lash_application, LASH, APPLICATION, AdwApplication)

LashApplication *lash_application_new(void);
