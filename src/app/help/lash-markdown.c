#include "app/help/lash-markdown.h"

#include <md4c.h>
#include <stdbool.h>

#define DEEPEST_LIST 8
#define INDENT 20

typedef struct {
  GtkBox *page;
  const char *folder;
  GCallback on_link;
  gpointer link_data;
  GString *markup; /* Of the block that is being read. */
  int depth;
  guint numbers[DEEPEST_LIST]; /* Of the next item of each open list; 0 for bullets. */
  char *bullet;                /* Of an item that has had no text yet. */
  GtkGrid *table;
  int row, column;
  GtkWidget *picture; /* Whose description is being read. */
} Reader;

static GtkWidget *take_label(Reader *reader, const char *style)
{
  g_strchomp(reader->markup->str);
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign", 0.0,
                                  "yalign", 0.0, "selectable", TRUE, NULL);
  gtk_label_set_markup(GTK_LABEL(label), reader->markup->str);
  gtk_widget_add_css_class(label, style);
  /* Tab stops only where there is a link to follow. */
  gtk_widget_set_focusable(label, strstr(reader->markup->str, "<a ") != NULL);
  g_signal_connect_swapped(label, "activate-link", reader->on_link, reader->link_data);
  g_string_truncate(reader->markup, 0);
  return label;
}

static void end_paragraph(Reader *reader, const char *style)
{
  if (reader->markup->len == 0)
    return;
  GtkWidget *label = take_label(reader, style);
  if (reader->depth == 0) {
    gtk_box_append(reader->page, label);
    return;
  }
  g_autofree char *bullet = g_steal_pointer(&reader->bullet);
  GtkBox *item = g_object_new(GTK_TYPE_BOX, "margin-start", INDENT * (reader->depth - 1), NULL);
  gtk_box_append(item, g_object_new(GTK_TYPE_LABEL, "label", bullet ? bullet : "", "width-request", INDENT + 4,
                                    "xalign", 0.0, "yalign", 0.0, NULL));
  gtk_box_append(item, label);
  gtk_box_append(reader->page, GTK_WIDGET(item));
}

/* As GitHub makes them, so that one link serves both. */
static char *make_anchor(const char *heading)
{
  GString *anchor = g_string_new(NULL);
  for (const char *at = heading; *at; at = g_utf8_next_char(at)) {
    gunichar letter = g_utf8_get_char(at);
    if (g_unichar_isalnum(letter) || letter == '-' || letter == '_' || letter == ' ')
      g_string_append_unichar(anchor, letter == ' ' ? '-' : g_unichar_tolower(letter));
  }
  return g_string_free(anchor, FALSE);
}

static void end_heading(Reader *reader, unsigned level)
{
  GtkWidget *label = take_label(reader, level == 1 ? "title-1" : level == 2 ? "title-3" : "heading");
  g_autofree char *anchor = make_anchor(gtk_label_get_text(GTK_LABEL(label)));
  gtk_widget_set_name(label, anchor);
  gtk_box_append(reader->page, label);
}

/* A short cell keeps to one line, which leaves the room to those with sentences. */
static void end_cell(Reader *reader, const char *style)
{
  enum {
    SHORT_CELL = 16
  };
  GtkWidget *label = take_label(reader, style);
  bool wraps = g_utf8_strlen(gtk_label_get_text(GTK_LABEL(label)), -1) > SHORT_CELL;
  g_object_set(label, "wrap", wraps, "hexpand", wraps, "width-chars", wraps ? SHORT_CELL : -1, NULL);
  gtk_grid_attach(reader->table, label, reader->column++, reader->row, 1, 1);
}

static void begin_item(Reader *reader)
{
  guint *number = &reader->numbers[MIN(reader->depth, DEEPEST_LIST) - 1];
  g_free(reader->bullet);
  reader->bullet = *number ? g_strdup_printf("%u.", (*number)++) : g_strdup("•");
}

static int enter_block(MD_BLOCKTYPE type, void *detail, void *data)
{
  Reader *reader = data;
  end_paragraph(reader, "body");
  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL) {
    reader->depth++;
    reader->numbers[MIN(reader->depth, DEEPEST_LIST) - 1] =
        type == MD_BLOCK_OL ? ((MD_BLOCK_OL_DETAIL *)detail)->start : 0;
  } else if (type == MD_BLOCK_LI) {
    begin_item(reader);
  } else if (type == MD_BLOCK_TABLE) {
    reader->table = GTK_GRID(gtk_grid_new());
    reader->row = -1;
    gtk_box_append(reader->page, GTK_WIDGET(reader->table));
  } else if (type == MD_BLOCK_TR) {
    reader->row++;
    reader->column = 0;
  }
  return 0;
}

static int leave_block(MD_BLOCKTYPE type, void *detail, void *data)
{
  Reader *reader = data;
  if (type == MD_BLOCK_H)
    end_heading(reader, ((MD_BLOCK_H_DETAIL *)detail)->level);
  else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD)
    end_cell(reader, type == MD_BLOCK_TH ? "column-title" : "body");
  else
    end_paragraph(reader, type == MD_BLOCK_CODE ? "code" : "body");
  reader->depth -= type == MD_BLOCK_UL || type == MD_BLOCK_OL;
  return 0;
}

static void append_escaped(Reader *reader, const char *text, gssize length)
{
  g_autofree char *escaped = g_markup_escape_text(text, length);
  g_string_append(reader->markup, escaped);
}

static void begin_picture(Reader *reader, const MD_ATTRIBUTE *source)
{
  g_autofree char *path = g_strdup_printf("%s%.*s", reader->folder, (int)source->size, source->text);
  end_paragraph(reader, "body");
  reader->picture = gtk_picture_new_for_resource(path);
  gtk_picture_set_content_fit(GTK_PICTURE(reader->picture), GTK_CONTENT_FIT_SCALE_DOWN);
  gtk_box_append(reader->page, reader->picture);
}

static const char *tag_of(MD_SPANTYPE type)
{
  return type == MD_SPAN_A ? "a" : type == MD_SPAN_STRONG ? "b" : type == MD_SPAN_CODE ? "tt" : "i";
}

static int enter_span(MD_SPANTYPE type, void *detail, void *data)
{
  Reader *reader = data;
  if (type == MD_SPAN_IMG) {
    begin_picture(reader, &((MD_SPAN_IMG_DETAIL *)detail)->src);
  } else if (type == MD_SPAN_A) {
    const MD_ATTRIBUTE *target = &((MD_SPAN_A_DETAIL *)detail)->href;
    g_string_append(reader->markup, "<a href=\"");
    append_escaped(reader, target->text, target->size);
    g_string_append(reader->markup, "\">");
  } else {
    g_string_append_printf(reader->markup, "<%s>", tag_of(type));
  }
  return 0;
}

static int leave_span(MD_SPANTYPE type, void *detail, void *data)
{
  Reader *reader = data;
  if (type == MD_SPAN_IMG) {
    g_autofree char *description = NULL;
    pango_parse_markup(reader->markup->str, -1, 0, NULL, &description, NULL, NULL);
    gtk_picture_set_alternative_text(GTK_PICTURE(reader->picture), description);
    g_string_truncate(reader->markup, 0);
  } else {
    g_string_append_printf(reader->markup, "</%s>", tag_of(type));
  }
  return 0;
}

static int read_text(MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *data)
{
  Reader *reader = data;
  if (type == MD_TEXT_SOFTBR)
    g_string_append_c(reader->markup, ' ');
  else if (type != MD_TEXT_HTML)
    append_escaped(reader, text, size);
  return 0;
}

void lash_markdown_append(GtkBox *page, const char *text, const char *folder, GCallback on_link, gpointer data)
{
  static const MD_PARSER parser = {.flags = MD_FLAG_TABLES | MD_FLAG_NOHTMLSPANS,
                                   .enter_block = enter_block,
                                   .leave_block = leave_block,
                                   .enter_span = enter_span,
                                   .leave_span = leave_span,
                                   .text = read_text};
  g_autoptr(GString) markup = g_string_new(NULL);
  Reader reader = {page, folder, on_link, data, markup};
  md_parse(text, strlen(text), &parser, &reader);
  g_free(reader.bullet);
}
