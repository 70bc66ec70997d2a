#include "cli/lash-command.h"

#include "blocks/lash-address.h"
#include "cli/lash-changes.h"
#include "formats/lash-path.h"
#include "lash-config.h"

#include <glib/gi18n.h>
#include <locale.h>

/* The texts of the options that commands share. */
static char *output_option, *stop_option, *tolerance_option, *stepper_option;

static char *model_option, **library_options;

static const GOptionEntry modelica_options[] = {
    {"model", 0, 0, G_OPTION_ARG_STRING, &model_option, N_("Which model of a Modelica file or package"), N_("CLASS")},
    {"library", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &library_options, N_("A Modelica library that the model uses"),
     N_("PATH")},
    G_OPTION_ENTRY_NULL};

static const GOptionEntry print_options[] = {
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output_option, N_("Write the table to a file"), N_("FILE")},
    G_OPTION_ENTRY_NULL};

static const GOptionEntry run_options[] = {
    {"stop", 0, 0, G_OPTION_ARG_STRING, &stop_option, N_("The length of the run"), N_("TIME")},
    {"tolerance", 0, 0, G_OPTION_ARG_STRING, &tolerance_option, N_("The relative error allowed in a step"), "X"},
    {"stepper", 0, 0, G_OPTION_ARG_STRING, &stepper_option, N_("The method of integration"), "auto|series|cvode"},
    G_OPTION_ENTRY_NULL};

void lash_set_up_language(void)
{
  /* Each category may be a file of its own, and to load all twelve is a noticeable part of a short run. */
  setlocale(LC_CTYPE, "");
  setlocale(LC_MESSAGES, "");
  setlocale(LC_NUMERIC, "");
  /* Scripts often run in the C locale, and still write 5 µm. */
  if (g_str_equal(setlocale(LC_CTYPE, NULL), "C"))
    setlocale(LC_CTYPE, "C.UTF-8");
  bindtextdomain(GETTEXT_PACKAGE, LASH_LOCALE_DIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
}

bool lash_command_reads_modelica(const char *path)
{
  g_autofree char *package = g_build_filename(path, "package.mo", NULL);
  return lash_path_type(path) == LASH_FILE_MODELICA || g_file_test(package, G_FILE_TEST_IS_REGULAR);
}

static bool take_arguments(const LashCommand *command, LashJob *job, int n, char **arguments, GError **error)
{
  int wanted = command->operand != NULL ? 2 : 1;
  if (n < wanted)
    return lash_usage_error(error, _("The argument %s is missing."), n == 0 ? _("FILE") : _(command->operand));
  if (n > wanted) {
    g_autofree char *shown = g_filename_display_name(arguments[wanted]);
    return lash_usage_error(error, _("The argument “%s” is one too many."), shown);
  }
  if ((model_option != NULL || library_options != NULL) && !lash_command_reads_modelica(arguments[0]))
    return lash_usage_error(error, _("%s is only for a Modelica file."),
                            model_option != NULL ? "--model" : "--library");
  job->path = arguments[0];
  job->operand = wanted > 1 ? arguments[1] : NULL;
  job->output_path = g_strcmp0(output_option, "-") != 0 ? output_option : NULL;
  return true;
}

/* An output that would overwrite one of them is refused before the work, where it is known by then. */
static bool protect_inputs(LashJob *job, const LashChanges *changes, GError **error)
{
  g_autoptr(GError) cause = NULL;
  lash_output_protect(job, job->path, false);
  lash_changes_protect_files(changes, job);
  const char *output = job->output_path != NULL ? job->output_path : job->operand;
  if (output == NULL || lash_output_check(output, LASH_OUTPUT_EXPORT, &cause))
    return true;
  g_autofree char *name = g_filename_display_name(output);
  return lash_usage_error(error, _("“%s” cannot be written: %s"), name, cause->message);
}

static bool read_command_line(const LashCommand *command, LashJob *job, LashChanges *changes, int argc, char **argv,
                              GError **error)
{
  g_autofree char *name = g_strconcat("lashline-cli ", command->name, NULL);
  g_set_prgname(name);
  g_autofree char *operands = g_strjoin(" ", _("FILE"), command->operand != NULL ? _(command->operand) : NULL, NULL);
  g_autoptr(GOptionContext) context = g_option_context_new(operands);
  g_option_context_set_summary(context, _(command->summary));
  g_option_context_set_main_group(context, lash_changes_options(changes));
  if (command->options != NULL)
    g_option_context_add_main_entries(context, command->options, GETTEXT_PACKAGE);
  if ((command->flags & LASH_COMMAND_RUNS) != 0)
    g_option_context_add_main_entries(context, run_options, GETTEXT_PACKAGE);
  if ((command->flags & LASH_COMMAND_PRINTS) != 0)
    g_option_context_add_main_entries(context, print_options, GETTEXT_PACKAGE);
  g_option_context_add_main_entries(context, modelica_options, GETTEXT_PACKAGE);
  if (!g_option_context_parse(context, &argc, &argv, error))
    return false;
  int first = argc > 1 && g_str_equal(argv[1], "--") ? 2 : 1;
  return take_arguments(command, job, argc - first, argv + first, error) && protect_inputs(job, changes, error);
}

static bool read_run_options(LashRunOptions *options, double *stop, GError **error)
{
  static const char *const steppers[] = {
      [LASH_STEPPER_AUTO] = "auto", [LASH_STEPPER_SERIES] = "series", [LASH_STEPPER_CVODE] = "cvode", NULL};
  int stepper = LASH_STEPPER_AUTO;
  if (!lash_option_positive("--stop", stop_option, &lash_time, stop, error) ||
      !lash_option_positive("--tolerance", tolerance_option, &lash_number, &options->tolerance, error) ||
      !lash_option_choice("--stepper", stepper_option, steppers, &stepper, error))
    return false;
  options->stepper = stepper;
  return options->tolerance < 1 || lash_usage_error(error, _("%s must be below 1."), "--tolerance");
}

static bool load_machine(LashJob *job, const LashChanges *changes, double stop, GError **error)
{
  g_autoptr(GPtrArray) notes = lash_problems_new();
  LashModelicaSource source = {job->path, NULL, model_option, (const char *const *)library_options};
  g_autoptr(LashDocument) document = job->load(&source, notes, error);
  if (document == NULL)
    return false;
  lash_job_report_problems(job, notes);
  if (!lash_changes_apply(changes, job, document, error))
    return false;
  if (stop > 0 && !lash_address_set(document, "settings.stop", lash_value_new_number(stop), error))
    return false;
  job->machine = lash_machine_new(document);
  lash_job_report_problems(job, job->machine->problems);
  if (job->machine->system != NULL)
    lash_changes_check_spans(changes, job);
  return true;
}

static int report_failure(const LashCommand *command, LashJob *job, const GError *error)
{
  if (error->domain != G_OPTION_ERROR) {
    lash_job_report(job, LASH_SEVERITY_ERROR, error->message);
    return LASH_EXIT_FAULT;
  }
  fprintf(stderr, "lashline-cli %s: %s\n", command->name, error->message);
  fprintf(stderr, _("“lashline-cli %s --help” lists the options.\n"), command->name);
  return LASH_EXIT_USAGE;
}

static int do_job(const LashCommand *command, LashJob *job, int argc, char **argv)
{
  g_autoptr(LashChanges) changes = lash_changes_new();
  g_autoptr(GError) error = NULL;
  double stop = 0;
  if (!read_command_line(command, job, changes, argc, argv, &error) ||
      !read_run_options(&job->run_options, &stop, &error) || !load_machine(job, changes, stop, &error))
    return report_failure(command, job, error);
  if (job->machine->system == NULL && (command->flags & LASH_COMMAND_ANY_MODEL) == 0)
    return LASH_EXIT_FAULT;
  if ((command->flags & LASH_COMMAND_RUNS) != 0 && (command->flags & LASH_COMMAND_PRINTS) != 0)
    lash_job_catch_interrupts();
  bool done = command->run(job, &error);
  done = lash_job_finish(job, done ? &error : NULL) && done;
  lash_job_pass_on_interrupt();
  return done ? LASH_EXIT_DONE : report_failure(command, job, error);
}

int lash_command_main(const LashCommand *command, LashLoad load, int argc, char **argv)
{
  g_autoptr(GString) text = g_string_new(NULL);
  /* The process ends next, and is quicker at freeing a machine than we are. */
  static LashJob job;
  job = (LashJob){.text = text, .progress = {lash_job_show_progress, &job}, .load = load};
  lash_output_admit_streams();
  int status = do_job(command, &job, argc, argv);
  lash_output_release(&job);
  return status;
}
