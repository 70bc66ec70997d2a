/* What is wrong with a model, in the user's terms. A list of problems is a GPtrArray that owns them. */
#pragma once

#include "base/lash-error.h"

#include <glib.h>
#include <stdbool.h>

typedef enum {
  LASH_SEVERITY_WARNING,
  LASH_SEVERITY_ERROR
} LashSeverity;

typedef enum {
  LASH_FIX_NONE,
  LASH_FIX_ADD_WORLD, /* fix_target is a port, "id.port", of the circuit that lacks one. */
  LASH_FIX_ADD_MASS,  /* fix_target is a port of the point whose motion is open. */
  LASH_FIX_SET_VALUE  /* fix_target is "id.param"; fix_value is its new text, or NULL to remove it. */
} LashFix;

typedef struct {
  LashSeverity severity;
  char *message;     /* Plain text that names every block involved. */
  GPtrArray *blocks; /* Their ids. */
  LashFix fix;
  char *fix_target;
  char *fix_value;
} LashProblem;

GPtrArray *lash_problems_new(void);
/* The list owns the result, to which the caller adds blocks and a fix. block may be NULL. */
LashProblem *lash_problems_add(GPtrArray *problems, LashSeverity severity, const char *block, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
bool lash_problems_have_error(const GPtrArray *problems);
/* Fails if there are errors among them, with their messages, one to a line. */
bool lash_problems_check(const GPtrArray *problems, GError **error);

/* Adds an id, unless it is there. */
void lash_problem_add_block(LashProblem *problem, const char *block);
void lash_problem_set_fix(LashProblem *problem, LashFix fix, const char *target, const char *value);
/* The fix in words, as for a button; NULL without one. */
char *lash_problem_describe_fix(const LashProblem *problem);
