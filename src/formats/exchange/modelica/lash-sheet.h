/* Private to this folder: a Modelica model while it is put together. Each law becomes a component, so a new kind of
 * block needs nothing here. */
#pragma once

#include "base/lash-problem.h"
#include "blocks/lash-machine.h"
#include "formats/exchange/modelica/lash-classes.h"

/* From the schematic's units to the diagram's. */
#define LASH_DIAGRAM_SCALE 0.4

typedef struct {
  double x, y; /* In the diagram, where y points up and a component is 20 wide. */
} LashSpot;

typedef struct {
  const char *name;
  char *class_name;
  LashDomain domain;
  GString *modifiers;
  const char *label; /* Or NULL. */
  LashSpot spot;
  int turns;
  bool flipped;
  bool lossy; /* It has lossPower, and can have a heatPort. */
  /* The connector through which the law's force can be read, and the weight that its point has in the gap. */
  const char *outlet;
  double outlet_weight;
} LashComponent;

typedef struct {
  const char *path; /* "load.flange_a". */
  LashSpot spot;
  const LashComponent *component;
} LashConnector;

typedef struct {
  const LashMachine *machine;
  const LashLaws *laws;
  const LashPose *start;
  GPtrArray *notes;
  LashClasses classes;
  GHashTable *names;
  GPtrArray *components;
  LashComponent **of_law; /* NULL for a law that has none. */
  bool *redundant;        /* For each law: it is rigid or a motion, and others do its work. */
  GArray **connectors;    /* LashConnector, for each point; then for each law, those that it takes heat from. */
  GString *variables, *starts, *equations;
  GStringChunk *texts;
} LashSheet;

void lash_sheet_init(LashSheet *sheet, const LashMachine *machine, bool standalone, GPtrArray *notes);
void lash_sheet_clear(LashSheet *sheet);

/* These three return text that lasts as long as the sheet. In a format, $ is as for lash_modelica_append(). */
const char *lash_sheet_print(LashSheet *sheet, LashDomain domain, const char *format, ...) G_GNUC_PRINTF(3, 4);
const char *lash_sheet_number(LashSheet *sheet, double number);
/* {a, b, …} from every stride-th number, each times factor. */
const char *lash_sheet_array(LashSheet *sheet, const double *numbers, int n, int stride, double factor);
/* A name that is no keyword and not yet taken: the wish itself, or with _ after it. */
const char *lash_sheet_name(LashSheet *sheet, const char *wish);
/* Adds ± factor·term to a sum. A NULL term stands for 1. */
void lash_sheet_add_term(LashSheet *sheet, GString *sum, double factor, const char *term);

/* At the block's place under its name, or with a role, beside it as id_role. */
LashComponent *lash_sheet_add(LashSheet *sheet, const LashPart *part, const char *role, LashClass class,
                              LashDomain domain);
void lash_sheet_modify(LashSheet *sheet, LashComponent *component, const char *name, const char *value);
void lash_sheet_set(LashSheet *sheet, LashComponent *component, const char *name, double value);
/* Joins a connector, which lies at x and y on the component's icon, to one of the sheet's lists. Returns its path. */
const char *lash_sheet_attach(LashSheet *sheet, int list, const LashComponent *component, const char *connector,
                              LashSpot on_icon);

/* Notes, in a sentence, that Modelica will treat the law differently. */
void lash_sheet_warn(LashSheet *sheet, const LashLaw *law, const char *message);

LashDomain lash_law_domain(const LashLaw *law);
/* What a relative law adds to the weighted sum of its points; 0 for any other. */
double lash_sheet_offset(const LashSheet *sheet, const LashLaw *law);
/* The law's gap as an expression. Every component must be there by then. */
const char *lash_sheet_gap(LashSheet *sheet, const LashLaw *law);

/* A waveform as an expression of time. Tables are declared under the owner's name. */
const char *lash_sheet_waveform(LashSheet *sheet, const LashWaveform *waveform, const char *owner);
/* The components for all laws, and the equations that start them. */
void lash_sheet_add_laws(LashSheet *sheet);
/* One law, unless it is a rigid body's length, which goes with its mass. give is for a friction that sticks. */
void lash_sheet_add_law(LashSheet *sheet, const LashPart *part, int index, double give);
/* An output for each plotted signal. */
void lash_sheet_add_outputs(LashSheet *sheet);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(LashSheet, lash_sheet_clear)
