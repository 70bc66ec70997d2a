#include "model/lash-history.h"

/* Each step has its own lists of blocks and wires. The oldest steps go once those lists hold this many in all. */
enum {
  MAX_LISTED = 10000000
};

typedef struct {
  LashDocument *document;
  char *name; /* Of the edit that led here. */
} Step;

struct LashHistory {
  GArray *steps;
  guint current;
  LashDocument *saved;
  int gestures;
  bool merging; /* The current step is the open gesture's. */
};

static void step_clear(gpointer data)
{
  Step *step = data;
  lash_document_unref(step->document);
  g_free(step->name);
}

static Step *step_at(const LashHistory *history, guint index)
{
  return &g_array_index(history->steps, Step, index);
}

static void replace_current(LashHistory *history, LashDocument *document)
{
  Step *step = step_at(history, history->current);
  lash_document_unref(step->document);
  step->document = document;
}

static LashDocument *with_view(LashDocument *document, LashValue *view)
{
  if (lash_document_section(document, LASH_SECTION_VIEW) == view)
    return lash_document_ref(document);
  LashDocument *copy = lash_document_copy(document);
  lash_document_set_section(copy, LASH_SECTION_VIEW, lash_value_ref(view));
  return copy;
}

static bool equal_but_for_view(LashDocument *a, const LashDocument *b)
{
  g_autoptr(LashDocument) alike = with_view(a, lash_document_section(b, LASH_SECTION_VIEW));
  return alike == b || lash_document_equal(alike, b);
}

static void move_to(LashHistory *history, guint index)
{
  LashValue *view = lash_document_section(lash_history_current(history), LASH_SECTION_VIEW);
  history->current = index;
  history->merging = false;
  replace_current(history, with_view(lash_history_current(history), view));
}

static void forget_oldest(LashHistory *history)
{
  gsize listed = 0;
  guint first = history->current;
  for (; first > 0 && listed < MAX_LISTED; first--) {
    const LashDocument *document = step_at(history, first)->document;
    listed += lash_document_n_blocks(document) + lash_document_n_wires(document);
  }
  g_array_remove_range(history->steps, 0, first);
  history->current -= first;
}

LashHistory *lash_history_new(LashDocument *document)
{
  LashHistory *history = g_new0(LashHistory, 1);
  history->steps = g_array_new(FALSE, FALSE, sizeof(Step));
  g_array_set_clear_func(history->steps, step_clear);
  Step first = {document, NULL};
  g_array_append_val(history->steps, first);
  history->saved = lash_document_ref(document);
  return history;
}

void lash_history_free(LashHistory *history)
{
  g_array_unref(history->steps);
  lash_document_unref(history->saved);
  g_free(history);
}

LashDocument *lash_history_current(const LashHistory *history)
{
  return step_at(history, history->current)->document;
}

bool lash_history_commit(LashHistory *history, LashDocument *document, const char *name)
{
  if (lash_document_equal(document, lash_history_current(history))) {
    lash_document_unref(document);
    return false;
  }
  if (history->merging) {
    replace_current(history, document);
    return true;
  }
  Step step = {document, g_strdup(name != NULL ? name : "")};
  g_array_set_size(history->steps, ++history->current);
  g_array_append_val(history->steps, step);
  history->merging = lash_history_in_gesture(history);
  forget_oldest(history);
  return true;
}

bool lash_history_set_view_state(LashHistory *history, const char *key, LashValue *state)
{
  LashDocument *current = lash_history_current(history);
  const LashValue *before = lash_document_section(current, LASH_SECTION_VIEW);
  g_autoptr(LashValue) view = lash_value_with_key(before, key, state);
  if (lash_value_equal(view, before))
    return false;
  replace_current(history, with_view(current, view));
  return true;
}

void lash_history_begin_gesture(LashHistory *history)
{
  history->gestures++;
}

void lash_history_end_gesture(LashHistory *history)
{
  /* A history that began in the middle of a gesture sees only its end. */
  history->gestures = MAX(history->gestures - 1, 0);
  if (history->gestures > 0 || !history->merging)
    return;
  history->merging = false;
  Step *before = step_at(history, history->current - 1);
  if (!equal_but_for_view(before->document, lash_history_current(history)))
    return;
  /* The current document stays the same object, since callers are told of no change. */
  lash_document_unref(before->document);
  before->document = lash_document_ref(lash_history_current(history));
  g_array_set_size(history->steps, history->current--);
}

bool lash_history_in_gesture(const LashHistory *history)
{
  return history->gestures > 0;
}

const char *lash_history_undo_name(const LashHistory *history)
{
  return history->current > 0 ? step_at(history, history->current)->name : NULL;
}

const char *lash_history_redo_name(const LashHistory *history)
{
  return history->current + 1 < history->steps->len ? step_at(history, history->current + 1)->name : NULL;
}

bool lash_history_undo(LashHistory *history)
{
  if (lash_history_undo_name(history) == NULL)
    return false;
  move_to(history, history->current - 1);
  return true;
}

bool lash_history_redo(LashHistory *history)
{
  if (lash_history_redo_name(history) == NULL)
    return false;
  move_to(history, history->current + 1);
  return true;
}

void lash_history_mark_saved(LashHistory *history, LashDocument *document)
{
  LashDocument *before = history->saved;
  history->saved = document != NULL ? lash_document_ref(document) : NULL;
  lash_document_unref(before);
}

bool lash_history_is_modified(const LashHistory *history)
{
  return history->saved == NULL || !equal_but_for_view(history->saved, lash_history_current(history));
}
