#include "app/inspector/lash-field.h"

#include "app/inspector/lash-typing.h"
#include "base/lash-error.h"
#include "base/lash-quantity.h"

#include <glib/gi18n.h>
#include <math.h>

#define SETTINGS_PREFIX "settings."

struct _LashField {
  GObject parent_instance;
  LashProject *project;
  LashField *parent;
  char *block;
  LashSection section; /* Where there is no block. */
  char *key, *path, *title;
  LashParamInfo info;
  LashMeasure unlisted; /* For a named parameter of a dimension that has no name. */
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE(LashField, lash_field, G_TYPE_OBJECT)

static void lash_field_finalize(GObject *object)
{
  LashField *self = LASH_FIELD(object);
  g_object_unref(self->project);
  g_clear_object(&self->parent);
  g_free(self->block);
  g_free(self->key);
  g_free(self->path);
  g_free(self->title);
  G_OBJECT_CLASS(lash_field_parent_class)->finalize(object);
}

static void lash_field_class_init(LashFieldClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = lash_field_finalize;
  changed_signal = g_signal_new("changed", LASH_TYPE_FIELD, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void lash_field_init(LashField *self)
{
  self->unlisted = (LashMeasure){.title = N_("a quantity"), .unit = ""};
}

static void emit_changed(LashField *self)
{
  g_signal_emit(self, changed_signal, 0);
}

static LashField *field_new(LashProject *project, const char *prefix, const LashParamInfo *info, const char *title)
{
  LashField *self = g_object_new(LASH_TYPE_FIELD, NULL);
  self->project = g_object_ref(project);
  self->key = g_strdup(info->name);
  self->path = g_strconcat(prefix, info->name, NULL);
  self->title = g_strdup(title);
  self->info = *info;
  self->info.name = self->key;
  g_signal_connect_object(project, "changed", G_CALLBACK(emit_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(project, "machine-changed", G_CALLBACK(emit_changed), self, G_CONNECT_SWAPPED);
  return self;
}

LashField *lash_field_new_param(LashProject *project, const char *block, const LashParamInfo *info)
{
  LashField *self = field_new(project, "", info, _(info->title));
  self->block = g_strdup(block);
  return self;
}

LashField *lash_field_new_setting(LashProject *project, const LashParamInfo *info)
{
  LashField *self = field_new(project, SETTINGS_PREFIX, info, _(info->title));
  self->section = LASH_SECTION_SETTINGS;
  return self;
}

LashField *lash_field_new_named(LashProject *project, const char *name)
{
  LashField *self = field_new(project, "", &(LashParamInfo){.name = name, .required = true}, name);
  self->section = LASH_SECTION_PARAMETERS;
  return self;
}

LashField *lash_field_new_part(LashField *parent, const LashParamInfo *info, const char *title)
{
  g_autofree char *prefix = g_strconcat(parent->path, ".", NULL);
  LashField *self = field_new(parent->project, prefix, info, title);
  self->parent = g_object_ref(parent);
  self->block = g_strdup(parent->block);
  if (!info->measure) {
    self->info.measure = parent->info.measure;
    self->info.low = parent->info.low;
    self->info.high = parent->info.high;
  }
  return self;
}

LashProject *lash_field_get_project(LashField *self)
{
  return self->project;
}

LashField *lash_field_get_parent(LashField *self)
{
  return self->parent;
}

const LashParamInfo *lash_field_get_info(LashField *self)
{
  return &self->info;
}

const char *lash_field_get_title(LashField *self)
{
  return self->title;
}

const char *lash_field_get_block(LashField *self)
{
  return self->block;
}

const char *lash_field_get_path(LashField *self)
{
  return self->path;
}

char *lash_field_dup_full_name(LashField *self)
{
  return self->block ? g_strconcat(self->block, ".", self->path, NULL) : g_strdup(self->path);
}

bool lash_field_is_named(LashField *self)
{
  return !self->block && self->section == LASH_SECTION_PARAMETERS;
}

LashValue *lash_field_get_value(LashField *self)
{
  LashDocument *document = lash_project_get_document(self->project);
  if (!self->block)
    return lash_value_get(lash_document_section(document, self->section), self->key);
  const LashBlock *block = lash_document_find(document, self->block);
  return block ? lash_value_get(block->params, self->path) : NULL;
}

static LashValue *zero_vector(void)
{
  LashValue *zeros[] = {lash_value_new_number(0), lash_value_new_number(0), lash_value_new_number(0)};
  return lash_value_new_list(zeros, G_N_ELEMENTS(zeros));
}

/* A vector always has all three of its components. */
static void write_component(LashField *self, LashDocument *document, int index, LashValue *value)
{
  LashValue *vector = lash_field_get_value(self->parent);
  if (lash_value_type(vector) != LASH_VALUE_LIST || lash_value_count(vector) != 3)
    lash_document_set_param(document, index, self->parent->path, zero_vector());
  lash_document_set_param(document, index, self->path, value ? value : lash_value_new_number(0));
}

static void write_value(LashField *self, LashDocument *document, LashValue *value)
{
  g_autoptr(LashValue) item = value;
  int index = self->block ? lash_document_index_of(document, self->block) : -1;
  if (!self->block) {
    LashValue *section = lash_document_section(document, self->section);
    lash_document_set_section(document, self->section, lash_value_with(section, self->key, g_steal_pointer(&item)));
  } else if (index >= 0 && self->parent && self->parent->info.type == LASH_PARAM_VECTOR) {
    write_component(self, document, index, g_steal_pointer(&item));
  } else if (index >= 0 && (!self->parent || lash_field_get_value(self->parent))) {
    lash_document_set_param(document, index, self->path, g_steal_pointer(&item));
  }
}

void lash_field_set_value(LashField *self, LashValue *value)
{
  if (!value && !lash_field_get_value(self))
    return;
  LashDocument *document = lash_document_copy(lash_project_get_document(self->project));
  write_value(self, document, value);
  /* Translators: the name of a step to undo; %s is a parameter's title. */
  g_autofree char *step = g_strdup_printf(_("Change “%s”"), self->title);
  lash_project_commit(self->project, document, step);
}

void lash_field_make_named(LashField *self)
{
  LashDocument *document = lash_document_copy(lash_project_get_document(self->project));
  LashValue *names = lash_document_section(document, LASH_SECTION_PARAMETERS);
  g_autofree char *stem = g_strconcat(self->block ? self->block : "run", "_", self->key, NULL);
  g_autofree char *name = lash_typing_fresh_name(names, stem);
  g_autofree char *expression = g_strconcat("=", name, NULL);

  /* A named parameter gets its dimension from its unit alone, so a bare number won't do. */
  LashValue *value = lash_field_get_value(self);
  g_autofree char *text = lash_value_text(value)
                              ? g_strdup(lash_value_text(value))
                              : lash_quantity_rewrite(NULL, lash_field_get_number(self), self->info.measure, DBL_DIG);
  lash_document_set_section(document, LASH_SECTION_PARAMETERS, lash_value_with(names, name, lash_value_new_text(text)));
  write_value(self, document, lash_value_new_text(expression));
  lash_project_commit(self->project, document, _("Add a Named Parameter"));
}

/* NULL while the solver has yet to see the document's named parameters. */
static GHashTable *current_names(LashField *self)
{
  LashMachine *machine = lash_project_get_machine(self->project);
  if (!machine)
    return NULL;
  LashValue *wanted = lash_document_section(lash_project_get_document(self->project), LASH_SECTION_PARAMETERS);
  LashValue *known = lash_document_section(machine->document, LASH_SECTION_PARAMETERS);
  return lash_value_equal(wanted, known) ? machine->names : NULL;
}

const LashMeasure *lash_field_get_measure(LashField *self)
{
  if (self->info.measure)
    return self->info.measure;
  const char *text = lash_value_text(lash_field_get_value(self));
  LashQuantity quantity;
  if (!text || !lash_quantity_parse_any(text, current_names(self), &quantity, NULL))
    return &lash_number;
  self->unlisted.dimension = quantity.dimension;
  const LashMeasure *listed = lash_measure_find(quantity.dimension);
  return listed ? listed : &self->unlisted;
}

static const char *describe_breach(LashRange range, double number)
{
  if (range == LASH_RANGE_POSITIVE && number <= 0)
    return _("This must be above 0.");
  if (range == LASH_RANGE_NOT_NEGATIVE && number < 0)
    return _("This must not be below 0.");
  if (range == LASH_RANGE_NOT_ZERO && number == 0)
    return _("This must not be 0.");
  if (range == LASH_RANGE_FRACTION && (number < 0 || number > 1))
    return _("This must be from 0 to 1.");
  return NULL;
}

static bool evaluate_text(LashField *self, const char *text, double *number, GError **error)
{
  GHashTable *names = current_names(self);
  *number = NAN;
  if (!names && lash_typing_is_expression(text))
    return true;
  if (self->info.measure)
    return lash_quantity_parse(text, self->info.measure, names, number, error);
  LashQuantity quantity;
  if (!lash_quantity_parse_any(text, names, &quantity, error))
    return false;
  *number = quantity.value;
  return true;
}

bool lash_field_evaluate(LashField *self, const LashValue *value, double *number, GError **error)
{
  const char *fault = NULL;
  *number = lash_value_number(value, self->info.fallback);
  if (lash_value_text(value) && !evaluate_text(self, lash_value_text(value), number, error))
    return false;
  if (lash_value_text(value) || lash_value_type(value) == LASH_VALUE_NUMBER)
    fault = describe_breach(self->info.range, *number);
  else if (value || self->info.required)
    fault = _("This needs a value.");

  if (fault)
    g_set_error_literal(error, LASH_ERROR, LASH_ERROR_INVALID, fault);
  return !fault;
}

double lash_field_get_number(LashField *self)
{
  double number;
  return lash_field_evaluate(self, lash_field_get_value(self), &number, NULL) ? number : NAN;
}
