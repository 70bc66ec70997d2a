#include "cli/lash-command.h"
#include "draw/lash-render.h"

#include <glib/gi18n.h>

static char *view_option, *time_option, *output_option, *size_option, *style_option;

static const GOptionEntry options[] = {
    {"view", 0, 0, G_OPTION_ARG_STRING, &view_option, N_("What to draw"), "schematic|physical|plots"},
    {"output", 'o', 0, G_OPTION_ARG_FILENAME, &output_option, N_("The PNG, SVG or PDF file to write"), N_("FILE")},
    {"time", 0, 0, G_OPTION_ARG_STRING, &time_option, N_("The instant that the physical view shows"), N_("TIME")},
    {"size", 0, 0, G_OPTION_ARG_STRING, &size_option, N_("The size of the picture, as in 1200x800"),
     N_("WIDTHxHEIGHT")},
    {"style", 0, 0, G_OPTION_ARG_STRING, &style_option, N_("Its colours"), "light|dark"},
    G_OPTION_ENTRY_NULL};

static bool read_size(LashRenderOptions *render, GError **error)
{
  enum {
    LEAST = 100,
    MOST = 16000
  };
  if (size_option == NULL)
    return true;
  g_auto(GStrv) sides = g_strsplit(size_option, "x", -1);
  guint64 width, height;
  if (g_strv_length(sides) != 2 || !g_ascii_string_to_unsigned(sides[0], 10, LEAST, MOST, &width, NULL) ||
      !g_ascii_string_to_unsigned(sides[1], 10, LEAST, MOST, &height, NULL))
    return lash_usage_error(error, _("--size takes two numbers from %d to %d, as in 1200x800."), LEAST, MOST);
  render->width = (double)width;
  render->height = (double)height;
  return true;
}

static bool check_output(GError **error)
{
  g_autofree char *name = g_ascii_strdown(output_option != NULL ? output_option : "", -1);
  return g_str_has_suffix(name, ".png") || g_str_has_suffix(name, ".svg") || g_str_has_suffix(name, ".pdf") ||
         lash_usage_error(error, _("--output is needed, with a name that ends in .png, .svg or .pdf."));
}

static bool render(LashJob *job, GError **error)
{
  static const char *const views[] = {
      [LASH_VIEW_SCHEMATIC] = "schematic", [LASH_VIEW_PHYSICAL] = "physical", [LASH_VIEW_PLOTS] = "plots", NULL};
  LashRenderOptions picture = {0};
  int view = LASH_VIEW_SCHEMATIC;
  int dark = 0;
  if (!check_output(error) || !lash_option_choice("--view", view_option, views, &view, error) ||
      !lash_option_choice("--style", style_option, (const char *const[]){"light", "dark", NULL}, &dark, error) ||
      !lash_option_quantity("--time", time_option, &lash_time, &picture.time, error) || !read_size(&picture, error))
    return false;
  if (picture.time < 0)
    return lash_usage_error(error, _("%s must not be below 0."), "--time");
  picture.view = view;
  picture.theme = lash_theme_get(dark, false);
  return lash_render_save(job->machine, &picture, output_option, error);
}

const LashCommand lash_command_render = {"render", N_("Draw a model’s schematic, physical view or plots"),
                                         LASH_COMMAND_ANY_MODEL, options, render};
