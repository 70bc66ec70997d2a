#include "app/plot/lash-panel-button.h"

#include "app/lash-widgets.h"
#include "app/plot/lash-playback-private.h"
#include "app/plot/lash-signal-picker.h"

#include <glib/gi18n.h>

struct _LashPanelButton {
  GtkWidget parent_instance;
  LashPlayback *playback;
  guint index;
  GSimpleActionGroup *actions;
  bool picks_abscissa;

  GtkMenuButton *button;
  LashSignalPicker *picker;
  GMenu *units, *curves;
};

G_DEFINE_FINAL_TYPE(LashPanelButton, lash_panel_button, GTK_TYPE_WIDGET)

/* A copy of the arrangement, and this button's panel in it. */
typedef struct {
  GPtrArray *panels;
  LashPanel *panel;
  const LashMachine *machine;
} Edit;

static bool begin_edit(LashPanelButton *self, Edit *edit)
{
  edit->panels = lash_playback_edit_panels(self->playback, &edit->machine);
  if (edit->panels != NULL && self->index < edit->panels->len) {
    edit->panel = edit->panels->pdata[self->index];
    return true;
  }
  g_clear_pointer(&edit->panels, g_ptr_array_unref);
  return false;
}

static void commit_edit(LashPanelButton *self, Edit *edit)
{
  lash_playback_commit_panels(self->playback, edit->panels, _("Change a plot"));
  g_ptr_array_unref(edit->panels);
}

/* Spectra and loci are added beside a plot over time, which stays, since its window chooses their stretch. */
static LashPanel *derive_panel(LashPanelButton *self, Edit *edit, LashPanelType type)
{
  LashPanel *panel = lash_panels_insert(edit->panels, self->index + 1, type, edit->panel->measure);

  panel->unit = g_strdup(edit->panel->unit);
  for (guint i = 0; i < edit->panel->curves->len; i++)
    lash_panels_add(edit->panels, panel, edit->machine, ((const LashCurve *)edit->panel->curves->pdata[i])->name);
  return panel;
}

static void on_picked(LashPanelButton *self, const char *signal)
{
  Edit edit;

  if (!begin_edit(self, &edit))
    return;
  if (!self->picks_abscissa)
    lash_panels_add(edit.panels, edit.panel, edit.machine, signal);
  else if (edit.panel->type == LASH_PANEL_AGAINST)
    lash_panel_set_against(edit.panel, edit.machine, signal);
  else
    lash_panel_set_against(derive_panel(self, &edit, LASH_PANEL_TIME), edit.machine, signal);
  commit_edit(self, &edit);
}

static void pick(GSimpleAction *action, GVariant *abscissa, gpointer data)
{
  LashPanelButton *self = data;

  self->picks_abscissa = g_variant_get_boolean(abscissa);
  lash_signal_picker_fill(self->picker, lash_playback_get_project(self->playback));
  gtk_popover_popup(GTK_POPOVER(self->picker));
}

static void add_spectrum(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Edit edit;

  if (!begin_edit(data, &edit))
    return;
  derive_panel(data, &edit, LASH_PANEL_SPECTRUM);
  commit_edit(data, &edit);
}

static void set_unit(GSimpleAction *action, GVariant *unit, gpointer data)
{
  Edit edit;

  gtk_menu_button_popdown(LASH_PANEL_BUTTON(data)->button);
  if (!begin_edit(data, &edit))
    return;
  g_free(edit.panel->unit);
  edit.panel->unit = g_variant_get_string(unit, NULL)[0] != '\0' ? g_variant_dup_string(unit, NULL) : NULL;
  commit_edit(data, &edit);
}

static void move(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LashPanelButton *self = data;
  bool up = g_str_equal(g_action_get_name(G_ACTION(action)), "up");
  Edit edit;

  if (!begin_edit(self, &edit))
    return;
  g_ptr_array_steal_index(edit.panels, self->index);
  g_ptr_array_insert(edit.panels, CLAMP((int)self->index + (up ? -1 : 1), 0, (int)edit.panels->len), edit.panel);
  commit_edit(self, &edit);
}

static void split(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LashPanelButton *self = data;
  Edit edit;

  if (!begin_edit(self, &edit))
    return;
  while (edit.panel->curves->len > 1) {
    LashPanel *panel = lash_panels_insert(edit.panels, self->index + 1, LASH_PANEL_TIME, edit.panel->measure);
    panel->unit = g_strdup(edit.panel->unit);
    g_ptr_array_add(panel->curves, g_ptr_array_steal_index(edit.panel->curves, edit.panel->curves->len - 1));
  }
  commit_edit(self, &edit);
}

/* The index counts the signals, and then the measured curves. */
static void remove_curve(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  guint index = g_variant_get_uint32(parameter);
  Edit edit;

  if (!begin_edit(data, &edit))
    return;
  if (index < edit.panel->curves->len)
    g_ptr_array_remove_index(edit.panel->curves, index);
  else if (index - edit.panel->curves->len < edit.panel->measured->len)
    g_ptr_array_remove_index(edit.panel->measured, index - edit.panel->curves->len);
  commit_edit(data, &edit);
}

static void remove_panel(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LashPanelButton *self = data;
  Edit edit;

  if (!begin_edit(self, &edit))
    return;
  g_ptr_array_remove_index(edit.panels, self->index);
  commit_edit(self, &edit);
}

static void append_item(GMenu *menu, const char *text, const char *action, GVariant *target)
{
  /* A lone underscore would be taken for a mnemonic. */
  g_autoptr(GString) label = g_string_new(text);
  g_string_replace(label, "_", "__", 0);

  g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
  g_menu_item_set_action_and_target_value(item, action, target);
  g_menu_append_item(menu, item);
}

static void list_units(GMenu *menu, const LashMeasure *measure)
{
  const char *const only[] = {measure->unit[0] != '\0' ? measure->unit : NULL, NULL};
  const char *const *lists[] = {measure->scale != NULL ? measure->scale : only, measure->other};

  g_menu_remove_all(menu);
  append_item(menu, _("Automatic"), "panel.unit", g_variant_new_string(""));
  for (guint i = 0; i < G_N_ELEMENTS(lists); i++)
    for (const char *const *unit = lists[i]; unit != NULL && *unit != NULL; unit++)
      append_item(menu, *unit, "panel.unit", g_variant_new_string(*unit));
}

static void list_curves(GMenu *menu, const LashPanel *panel)
{
  guint n_signals = panel->curves->len, n = n_signals + panel->measured->len;

  g_menu_remove_all(menu);
  for (guint i = 0; n > 1 && panel->type != LASH_PANEL_ENERGY && i < n; i++) {
    const LashCurve *curve = i < n_signals ? panel->curves->pdata[i] : panel->measured->pdata[i - n_signals];
    g_autofree char *label = g_strdup_printf(_("Remove %s"), curve->name);
    append_item(menu, label, "panel.remove-curve", g_variant_new_uint32(i));
  }
}

static GSimpleAction *find_action(LashPanelButton *self, const char *name)
{
  return G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->actions), name));
}

static void prepare_menu(GtkMenuButton *button, gpointer data)
{
  LashPanelButton *self = data;
  const GPtrArray *panels = lash_playback_get_player(self->playback)->panels;

  if (self->index >= panels->len)
    return;

  const LashPanel *panel = panels->pdata[self->index];
  list_units(self->units, panel->measure);
  list_curves(self->curves, panel);
  g_simple_action_set_state(find_action(self, "unit"), g_variant_new_string(panel->unit != NULL ? panel->unit : ""));
  g_simple_action_set_enabled(find_action(self, "spectrum"), panel->type != LASH_PANEL_SPECTRUM);
  g_simple_action_set_enabled(find_action(self, "split"), panel->type == LASH_PANEL_TIME && panel->curves->len > 1);
  g_simple_action_set_enabled(find_action(self, "up"), self->index > 0);
  g_simple_action_set_enabled(find_action(self, "down"), self->index + 1 < panels->len);
}

static void lash_panel_button_dispose(GObject *object)
{
  LashPanelButton *self = LASH_PANEL_BUTTON(object);

  gtk_widget_dispose_template(GTK_WIDGET(self), LASH_TYPE_PANEL_BUTTON);
  g_clear_object(&self->actions);
  g_clear_object(&self->playback);
  G_OBJECT_CLASS(lash_panel_button_parent_class)->dispose(object);
}

static void lash_panel_button_class_init(LashPanelButtonClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = lash_panel_button_dispose;
  g_type_ensure(LASH_TYPE_SIGNAL_PICKER);
  gtk_widget_class_set_layout_manager_type(widget_class, GTK_TYPE_BIN_LAYOUT);
  gtk_widget_class_set_template_from_resource(widget_class, "/org/lashline/Lashline/plot/panel-button.ui");
  gtk_widget_class_bind_template_child(widget_class, LashPanelButton, button);
  gtk_widget_class_bind_template_child(widget_class, LashPanelButton, picker);
  gtk_widget_class_bind_template_child(widget_class, LashPanelButton, units);
  gtk_widget_class_bind_template_child(widget_class, LashPanelButton, curves);
  gtk_widget_class_bind_template_callback(widget_class, on_picked);
}

static void point_at_button(GtkPopover *menu)
{
  gtk_popover_set_pointing_to(menu, NULL);
}

static void lash_panel_button_init(LashPanelButton *self)
{
  static const GActionEntry entries[] = {
      {"pick", pick, "b"}, {"spectrum", add_spectrum}, {"unit", set_unit, "s", "''"},       {"up", move},
      {"down", move},      {"split", split},           {"remove-curve", remove_curve, "u"}, {"remove", remove_panel},
  };

  gtk_widget_init_template(GTK_WIDGET(self));
  self->actions = g_simple_action_group_new();
  g_action_map_add_action_entries(G_ACTION_MAP(self->actions), entries, G_N_ELEMENTS(entries), self);
  gtk_widget_insert_action_group(GTK_WIDGET(self), "panel", G_ACTION_GROUP(self->actions));
  gtk_menu_button_set_create_popup_func(self->button, prepare_menu, self, NULL);
  g_signal_connect(gtk_menu_button_get_popover(self->button), "closed", G_CALLBACK(point_at_button), NULL);
}

GtkWidget *lash_panel_button_new(LashPlayback *playback, guint index)
{
  LashPanelButton *self = g_object_new(LASH_TYPE_PANEL_BUTTON, NULL);
  g_autofree char *name = g_strdup_printf(_("Options of Plot %u"), index + 1);

  self->playback = g_object_ref(playback);
  self->index = index;
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->button), name);
  lash_widgets_name(GTK_WIDGET(self->button), name);
  return GTK_WIDGET(self);
}

void lash_panel_button_popup(LashPanelButton *self, double x, double y)
{
  gtk_popover_set_pointing_to(gtk_menu_button_get_popover(self->button), &(GdkRectangle){(int)x, (int)y, 1, 1});
  gtk_menu_button_popup(self->button);
}
