/* Numbers as files hold them, in any locale. */
#pragma once

#include <glib.h>

/* The shortest decimal that reads back as exactly this value. Returns buffer. */
const char *lash_number_write(double value, char buffer[G_ASCII_DTOSTR_BUF_SIZE]);
/* The nearest number that has only so many significant digits. */
double lash_number_round(double value, int digits);
