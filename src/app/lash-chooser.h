/* Asks the user for a file. */
#pragma once

#include <gtk/gtk.h>

/* file is NULL if none was chosen. There is no call once the owner has left its window. */
typedef void (*LashChosen)(GtkWidget *owner, GFile *file, gpointer data);

/* suffixes is NULL-ended, without the dots; kind names such files. */
void lash_chooser_open(GtkWidget *owner, const char *title, const char *kind, const char *const *suffixes,
                       LashChosen chosen, gpointer data);
/* Proposes the name, in the folder of `beside` unless that is NULL. A name typed without an extension gets its. */
void lash_chooser_save(GtkWidget *owner, const char *title, const char *name, GFile *beside, LashChosen chosen,
                       gpointer data);
/* The file's name without its folder, as valid text. */
char *lash_chooser_display_name(GFile *file);
