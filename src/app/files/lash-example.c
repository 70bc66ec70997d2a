/* build-aux/translations takes these texts from the examples' files. */
#include "app/files/lash-example.h"

#include <glib/gi18n.h>

void lash_example_translate(LashDocument *document)
{
  const char *title = lash_value_text(lash_document_section(document, LASH_SECTION_TITLE));
  if (title)
    lash_document_set_section(document, LASH_SECTION_TITLE, lash_value_new_text(gettext(title)));
  for (int i = 0; i < lash_document_n_notes(document); i++) {
    LashNote note = *lash_document_note(document, i);
    g_autofree char *text = g_strdup(gettext(note.text));
    note.text = text;
    lash_document_replace_note(document, i, &note);
  }
}
