/* What tests in every folder need. A helper that fails ends the test, with the cause. */
#pragma once

#include "base/lash-problem.h"
#include "blocks/lash-machine.h"
#include "engine/lash-run.h"

/* In the JSON that these take, ' stands for ", which keeps it readable in C. */
LashValue *lash_test_value(const char *json);
/* From the keys of a project but for its format and version: "'blocks': [{'id': 'wall', 'kind': 'rail.world'}]". */
LashDocument *lash_test_document(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* The same as a machine, which has no error. */
LashMachine *lash_test_machine(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* The whole text of that project. */
char *lash_test_project_text(const char *keys);
/* The keys of a freight train that is pulled from rest for 60 s: wagons w0, w1, … and slack couplers c1, c2, … */
char *lash_test_train_keys(int n_wagons);

/* Of a file or folder in the source tree, such as "data/examples". */
char *lash_test_path(const char *relative);
/* The paths of the files in a folder whose names end so, sorted. Here and below, a relative path is as above. */
GStrv lash_test_files(const char *folder, const char *suffix);
LashDocument *lash_test_load(const char *path);
LashMachine *lash_test_load_machine(const char *path);

/* Writes a file into a folder that G_TEST_OPTION_ISOLATE_DIRS removes, and returns its path. With NULL for the
 * contents, it only gives the path. */
char *lash_test_scratch(const char *name, const char *contents);

/* One signal at one time, from a run of its own. */
double lash_test_read(const LashMachine *machine, const char *signal, double time);
/* Holds a run against a CSV file of the time and some signals: each must be within 1e-4 of its range in every row. */
void lash_test_expect_results(const LashMachine *machine, const char *path, LashStepper stepper);

#define lash_assert_contains(text, part)                                                                               \
  G_STMT_START                                                                                                         \
  {                                                                                                                    \
    const char *whole_ = (text);                                                                                       \
    if (strstr(whole_, part) == NULL)                                                                                  \
      g_error("%s: “%s” is not in “%s”", G_STRLOC, part, whole_);                                                      \
  }                                                                                                                    \
  G_STMT_END
