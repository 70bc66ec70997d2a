#include "draw/lash-text.h"

#include <math.h>
#include <pango/pangocairo.h>

#define FAMILY "Cantarell, Sans"
/* The cache has two generations: when the young one is full, what was not used since the last turn is dropped. */
#define GENERATION_SIZE 2048

typedef struct {
  char *text;
  LashFont font;
  PangoLayout *layout;
  double width, height;
} Entry;

typedef struct {
  PangoContext *context;
  GHashTable *young, *old;
} Cache;

static guint entry_hash(gconstpointer data)
{
  const Entry *entry = data;
  return g_str_hash(entry->text) * 31 + g_double_hash(&entry->font.size);
}

static gboolean entry_equal(gconstpointer first, gconstpointer second)
{
  const Entry *a = first, *b = second;
  return a->font.size == b->font.size && a->font.bold == b->font.bold && a->font.max_width == b->font.max_width &&
         a->font.wrap == b->font.wrap && g_str_equal(a->text, b->text);
}

static void entry_free(gpointer data)
{
  Entry *entry = data;
  g_object_unref(entry->layout);
  g_free(entry->text);
  g_free(entry);
}

static GHashTable *generation_new(void)
{
  return g_hash_table_new_full(entry_hash, entry_equal, entry_free, NULL);
}

static void cache_free(gpointer data)
{
  Cache *cache = data;
  g_hash_table_unref(cache->young);
  g_hash_table_unref(cache->old);
  g_object_unref(cache->context);
  g_free(cache);
}

/* Without hinting, a text has the same box at every zoom and on every kind of surface. */
static PangoContext *context_new(void)
{
  PangoContext *context = pango_font_map_create_context(pango_cairo_font_map_get_default());
  cairo_font_options_t *options = cairo_font_options_create();
  cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options(context, options);
  pango_context_set_round_glyph_positions(context, FALSE);
  cairo_font_options_destroy(options);
  return context;
}

static Cache *cache_get(void)
{
  static GPrivate key = G_PRIVATE_INIT(cache_free);
  Cache *cache = g_private_get(&key);
  if (!cache) {
    cache = g_new(Cache, 1);
    *cache = (Cache){context_new(), generation_new(), generation_new()};
    g_private_set(&key, cache);
  }
  return cache;
}

static Entry *entry_new(PangoContext *context, const char *text, LashFont font)
{
  PangoLayout *layout = pango_layout_new(context);
  PangoFontDescription *description = pango_font_description_new();
  pango_font_description_set_family_static(description, FAMILY);
  pango_font_description_set_absolute_size(description, font.size * PANGO_SCALE);
  pango_font_description_set_weight(description, font.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description(layout, description);
  pango_font_description_free(description);

  if (font.max_width > 0)
    pango_layout_set_width(layout, pango_units_from_double(font.max_width));
  if (font.wrap) {
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_text(layout, text, -1);
  } else {
    g_autofree char *line = g_strdelimit(g_strdup(text), "\n\r\t", ' ');
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    pango_layout_set_text(layout, line, -1);
  }

  int width, height;
  pango_layout_get_size(layout, &width, &height);
  Entry *entry = g_new(Entry, 1);
  *entry = (Entry){g_strdup(text), font, layout, pango_units_to_double(width), pango_units_to_double(height)};
  return entry;
}

static const Entry *look_up(const char *text, LashFont font)
{
  Cache *cache = cache_get();
  Entry key = {.text = (char *)text, .font = font};
  gpointer entry = g_hash_table_lookup(cache->young, &key);
  if (entry)
    return entry;

  if (!g_hash_table_steal_extended(cache->old, &key, &entry, NULL))
    entry = entry_new(cache->context, text, font);
  if (g_hash_table_size(cache->young) >= GENERATION_SIZE) {
    g_hash_table_unref(cache->old);
    cache->old = cache->young;
    cache->young = generation_new();
  }
  g_hash_table_add(cache->young, entry);
  return entry;
}

static LashBox place(const Entry *entry, double x, double y, double along, double down)
{
  return (LashBox){x - along * entry->width, y - down * entry->height, entry->width, entry->height};
}

LashBox lash_text_measure(const char *text, LashFont font, double x, double y, double along, double down)
{
  return place(look_up(text, font), x, y, along, down);
}

LashBox lash_text_draw(cairo_t *cr, const char *text, LashFont font, double x, double y, double along, double down)
{
  const Entry *entry = look_up(text, font);
  LashBox box = place(entry, x, y, along, down);
  PangoRectangle extent;

  /* Text that runs from right to left stands at the far end of its layout's width. */
  pango_layout_get_extents(entry->layout, NULL, &extent);
  cairo_move_to(cr, box.x - pango_units_to_double(extent.x), box.y);
  pango_cairo_show_layout(cr, entry->layout);
  cairo_new_path(cr);
  return box;
}

bool lash_box_contains(LashBox box, double x, double y)
{
  return x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height;
}

bool lash_box_overlaps(LashBox a, LashBox b)
{
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

LashBox lash_box_union(LashBox a, LashBox b)
{
  double left = fmin(a.x, b.x), top = fmin(a.y, b.y);
  return (LashBox){left, top, fmax(a.x + a.width, b.x + b.width) - left, fmax(a.y + a.height, b.y + b.height) - top};
}

LashBox lash_box_grow(LashBox box, double margin)
{
  return (LashBox){box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}
