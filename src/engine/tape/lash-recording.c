/* Sorts the elements so that each follows those that it reads at once, and has each declare its states and nodes. */
#include "engine/tape/lash-recording.h"

#include "base/lash-formula.h"
#include "base/lash-names.h"

#include <glib/gi18n.h>

static LashElement *declaring(const LashDeclaration *declaration)
{
  return &declaration->system->element[declaration->element];
}

bool lash_record_is_nonlinear(const LashDeclaration *declaration, int channel)
{
  const LashChannels *channels = &declaration->system->channels;

  if (channel >= channels->node)
    return g_array_index(declaration->is_nonlinear, bool, channel - channels->node);
  return channel >= channels->force && declaration->system->element[channel - channels->force].is_nonlinear;
}

static bool reads_nonlinear(const LashDeclaration *declaration, const LashNode *node)
{
  const LashRows *sums = declaration->sums;

  if (node->type != LASH_NODE_SUM && node->type != LASH_NODE_SELECT)
    return !lash_node_is_linear(node) || declaring(declaration)->is_nonlinear;
  for (int i = sums->first[node->index]; i < sums->n_entries; i++) {
    if (lash_record_is_nonlinear(declaration, sums->entries[i].column))
      return true;
  }
  return false;
}

int lash_record_node(LashDeclaration *declaration, LashNode node)
{
  bool is_nonlinear = reads_nonlinear(declaration, &node);

  if (node.type != LASH_NODE_SELECT)
    node.element = declaration->element;
  if (node.type != LASH_NODE_FORCE) {
    node.channel = declaration->system->channels.node + (int)declaration->is_nonlinear->len;
    g_array_append_val(declaration->is_nonlinear, is_nonlinear);
  }
  declaring(declaration)->is_nonlinear |= !lash_node_is_linear(&node);
  g_array_append_val(declaration->nodes, node);
  return node.channel;
}

int lash_record_sum(LashDeclaration *declaration, double constant, const LashEntry *terms, int n)
{
  lash_rows_append(declaration->sums, terms, n);
  return lash_record_node(declaration,
                          (LashNode){LASH_NODE_SUM, .index = declaration->sums->n - 1, .constant = constant});
}

static void place_element(LashSystem *system, int index, int law, const LashLawClass *type)
{
  const LashChannels *channels = &system->channels;

  system->elements.law[index] = law;
  system->element[index] = (LashElement){
      .law = lash_system_law(system, law),
      .type = type,
      .clock = -1,
      .first_readout = -1,
      .gap = channels->gap + index,
      .rate = channels->rate + index,
      .force = channels->force + index,
      .input = system->inputs.of_law[law] >= 0 ? lash_system_input_channel(system, law, 0) : -1,
  };
}

int lash_record_branch(LashDeclaration *declaration, const LashLawClass *type, LashEntry test)
{
  LashSystem *system = declaration->system;
  int index = system->elements.n + declaration->n_branches++;

  if (!declaration->is_trial) {
    place_element(system, index, system->elements.law[declaration->element], type);
    system->element[index].nodes[0] = test;
  }
  return index;
}

LashEntry lash_declare_state(LashDeclaration *declaration, LashStateInfo info)
{
  LashStateSlot slot = {declaration->element, info, declaring(declaration)->type->is_sampled};

  g_array_append_val(declaration->states, slot);
  return (LashEntry){declaration->system->channels.state + declaring(declaration)->states.end++, 1};
}

LashEntry lash_declare_output(LashDeclaration *declaration)
{
  LashElement *self = declaring(declaration);
  LashNode node = {LASH_NODE_OUTPUT, .index = lash_count(self->outputs)};

  self->outputs.end = ++declaration->n_outputs;
  return (LashEntry){lash_record_node(declaration, node), 1};
}

LashEntry lash_declare_sum(LashDeclaration *declaration, LashEntry term)
{
  return (LashEntry){lash_record_sum(declaration, 0, &term, 1), 1};
}

void lash_record_result(LashDeclaration *declaration, LashResult result)
{
  if (lash_record_is_nonlinear(declaration, result.channel) &&
      !declaration->system->element[result.element].type->is_sampled)
    g_array_append_val(declaration->results, result);
}

static LashEntry record_measured(LashDeclaration *declaration, int a, int index, double weight)
{
  LashResult result = {lash_record_node(declaration, (LashNode){LASH_NODE_MEASURED, .a = a, .index = index}),
                       declaration->element};

  g_array_append_val(declaration->results, result);
  return (LashEntry){result.channel, weight};
}

LashEntry lash_declare_measurement(LashDeclaration *declaration, LashEntry channel, int order)
{
  /* An input without a wire is 0, and its channel is another's. */
  return channel.weight != 0 ? record_measured(declaration, channel.column, order, channel.weight) : channel;
}

static const LashProbe *operand_of(const LashLaw *law, int index)
{
  return &g_array_index(law->operands, LashProbe, index);
}

/* Whether a law's force is known only once the equations of motion are solved, or is wanted as it was before a tick. */
static bool is_measured(const LashLaw *reader, const LashLaw *law)
{
  return law->type->role == LASH_LAW_IS_INERTIA || law->type->role == LASH_LAW_IS_CONSTRAINT ||
         law->type->slipping_mode != NULL || reader->type->is_sampled;
}

static LashEntry resolve_force(LashDeclaration *declaration, int law, const LashElement *element)
{
  LashEntry inertial;

  if (!is_measured(declaring(declaration)->law, element->law))
    return (LashEntry){element->force, 1};
  if (element->type->role == LASH_LAW_IS_CONSTRAINT)
    return record_measured(declaration, law, -1, 1);
  if (element->type->role != LASH_LAW_IS_INERTIA)
    return record_measured(declaration, element->force, 0, 1);
  inertial = record_measured(declaration, element->rate, 1, -element->law->inertia.mass);
  return (LashEntry){lash_record_sum(declaration, element->law->inertia.weight, &inertial, 1), 1};
}

static LashEntry resolve_aspect(LashDeclaration *declaration, int law, LashAspect aspect)
{
  const LashSystem *system = declaration->system;
  const LashElement *element;

  if (aspect >= LASH_ASPECT_WAVEFORM && aspect <= LASH_ASPECT_WAVEFORM_ACCELERATION)
    return (LashEntry){lash_system_input_channel(system, law, (int)(aspect - LASH_ASPECT_WAVEFORM)), 1};
  if (aspect == LASH_ASPECT_ONE)
    return (LashEntry){lash_record_sum(declaration, 1, NULL, 0), 1};
  element = &system->element[system->elements.of_law[law]];
  if (lash_aspect_is_output(aspect))
    return lash_element_output(element, aspect);
  switch (aspect) {
  case LASH_ASPECT_GAP:
    return (LashEntry){element->gap, 1};
  case LASH_ASPECT_RATE:
    return (LashEntry){element->rate, 1};
  case LASH_ASPECT_ACCELERATION:
    return record_measured(declaration, element->rate, 1, 1);
  case LASH_ASPECT_FORCE:
    return resolve_force(declaration, law, element);
  default:
    return element->readouts[aspect - LASH_ASPECT_CONTACT];
  }
}

/* A probe of no terms is 0: any channel with the weight 0. */
static LashEntry resolve(LashDeclaration *declaration, const LashProbe *probe)
{
  LashEntry terms[LASH_PROBE_TERMS] = {{0}};

  for (int i = 0; i < probe->n; i++) {
    terms[i] = resolve_aspect(declaration, probe->term[i].law, probe->term[i].aspect);
    terms[i].weight *= probe->term[i].weight;
  }
  return probe->n <= 1 ? terms[0] : (LashEntry){lash_record_sum(declaration, 0, terms, probe->n), 1};
}

static void resolve_operands(LashDeclaration *declaration)
{
  LashElement *self = declaring(declaration);

  for (int i = 0; i < self->n_operands; i++) {
    self->operands[i] = resolve(declaration, operand_of(self->law, i));
    self->is_nonlinear |=
        !self->type->no_feedthrough && lash_record_is_nonlinear(declaration, self->operands[i].column);
  }
}

/* How other elements read one. */
typedef struct {
  bool is_read, force_is_read, force_is_measured, mode_is_read, loss_is_read;
} Use;

static Use *find_uses(const LashSystem *system)
{
  Use *uses = g_new0(Use, system->n_laws + 1);

  for (int law = 0; law < system->n_laws; law++) {
    for (int i = 0; i < lash_law_n_operands(lash_system_law(system, law)); i++) {
      const LashProbe *probe = operand_of(lash_system_law(system, law), i);

      for (int k = 0; k < probe->n; k++) {
        Use *use = &uses[probe->term[k].law];
        LashAspect aspect = probe->term[k].aspect;
        bool measures = is_measured(lash_system_law(system, law), lash_system_law(system, probe->term[k].law));

        use->is_read |= aspect < LASH_ASPECT_WAVEFORM || aspect >= LASH_ASPECT_CONTACT;
        use->force_is_read |= aspect == LASH_ASPECT_FORCE && !measures;
        use->force_is_measured |= aspect == LASH_ASPECT_FORCE && measures;
        use->mode_is_read |= aspect >= LASH_ASPECT_CONTACT;
        use->loss_is_read |= aspect == LASH_ASPECT_LOSS_POWER;
      }
    }
  }
  return uses;
}

static bool is_taped(const LashLaw *law, Use use)
{
  bool declares = law->type->declare != NULL && (law->type->is_plain == NULL || !law->type->is_plain(law));

  return use.is_read || law->operands != NULL || (declares && law->type->role == LASH_LAW_IS_ELEMENT);
}

/* The law that the element's term of this number, counted through all its operands, needs first; or −1. */
static int find_need(const LashSystem *system, const LashLaw *law, int term)
{
  const LashProbe *probe = operand_of(law, term / LASH_PROBE_TERMS);
  int k = term % LASH_PROBE_TERMS;
  LashAspect aspect;

  if (k >= probe->n || law->type->no_feedthrough)
    return -1;
  aspect = probe->term[k].aspect;
  if (aspect == LASH_ASPECT_FORCE)
    return is_measured(law, lash_system_law(system, probe->term[k].law)) ? -1 : probe->term[k].law;
  return lash_aspect_is_output(aspect) || aspect >= LASH_ASPECT_CONTACT ? probe->term[k].law : -1;
}

/* Temperatures and energies are integrated over a step that is already final. */
static bool check_operands(const LashSystem *system, GPtrArray *problems)
{
  for (int index = 0; index < system->n_laws; index++) {
    const LashLaw *law = lash_system_law(system, index);

    for (int i = 0; i < lash_law_n_operands(law); i++) {
      if (operand_of(law, i)->n > 0 && operand_of(law, i)->term[0].aspect >= LASH_ASPECT_TEMPERATURE) {
        lash_problems_add(
            problems, LASH_SEVERITY_ERROR, law->block,
            _("“%s” is wired to a temperature or an energy. Those can be plotted, but not wired: integrate "
              "a power with signal blocks instead."),
            law->block);
        return false;
      }
    }
  }
  return true;
}

typedef struct {
  int law, term;
} Visit;

static bool report_loop(const LashSystem *system, const GArray *path, int law, GPtrArray *problems)
{
  g_autoptr(GPtrArray) blocks = g_ptr_array_new();
  g_autofree char *names = NULL;

  for (guint i = 0; i < path->len; i++) {
    if (blocks->len > 0 || g_array_index(path, Visit, i).law == law)
      g_ptr_array_add(blocks, (gpointer)lash_system_law(system, g_array_index(path, Visit, i).law)->block);
  }
  names = lash_names_join(blocks);
  lash_system_report(
      problems, LASH_SEVERITY_ERROR, blocks,
      g_strdup_printf(_("The signals of %s form an algebraic loop: each depends at once on itself, with no "
                        "state between. Add a lag."),
                      names));
  return false;
}

/* Depth first, with a stack of its own since a chain may be as long as the model. */
static bool sort_elements(const LashSystem *system, const Use *uses, GArray *order, GPtrArray *problems)
{
  enum {
    NEW,
    ON_PATH,
    SORTED
  };
  g_autofree char *marks = g_new0(char, system->n_laws + 1);
  g_autoptr(GArray) path = g_array_new(FALSE, FALSE, sizeof(Visit));

  for (int i = 0; i < system->n_laws; i++) {
    int next = i;

    if (!is_taped(lash_system_law(system, next), uses[next]))
      continue;
    do {
      if (next >= 0 && marks[next] == ON_PATH)
        return report_loop(system, path, next, problems);
      if (next >= 0 && marks[next] == NEW) {
        marks[next] = ON_PATH;
        g_array_append_vals(path, &(Visit){next}, 1);
      }
      if (path->len == 0)
        break;

      Visit *visit = &g_array_index(path, Visit, path->len - 1);
      const LashLaw *law = lash_system_law(system, visit->law);

      if (visit->term < LASH_PROBE_TERMS * lash_law_n_operands(law)) {
        next = find_need(system, law, visit->term++);
        continue;
      }
      marks[visit->law] = SORTED;
      g_array_append_val(order, system->elements.of_law[visit->law]);
      g_array_set_size(path, path->len - 1);
      next = -1;
    } while (path->len > 0);
  }
  return true;
}

static void lay_out_channels(LashSystem *system, int n_elements, int n_states)
{
  LashChannels *channels = &system->channels;

  channels->state = channels->gap + n_elements;
  channels->speed = channels->state + n_states;
  /* An element between two fixed points still names a coordinate, with the weight 0. */
  channels->rate = channels->speed + MAX(system->n_coordinates, 1);
  channels->state_rate = channels->rate + channels->state;
  channels->balance = channels->rate + channels->speed;
  channels->input = 2 * channels->rate;
  channels->force = channels->input + 3 * system->inputs.n;
  channels->node = channels->size = channels->force + n_elements;
}

/* lash_behave() fills these in. */
static void declare_readouts(LashDeclaration *declaration, Use use)
{
  LashElement *self = declaring(declaration);
  LashEntry factors[4] = {{self->rate, 1}};
  g_autoptr(LashTree) power = NULL;

  self->first_readout = lash_count(self->outputs);
  self->readouts[0] = lash_declare_output(declaration);
  self->readouts[1] = lash_declare_output(declaration);
  if (!use.loss_is_read)
    return;
  for (int i = 1; i < 4; i++)
    factors[i] = lash_declare_output(declaration);
  power = lash_formula("rate*loss + first*second", "rate loss first second", "", NULL);
  self->readouts[2] = lash_declare_tree(declaration, power, factors);
}

static void declare_element(LashDeclaration *declaration, Use use)
{
  LashElement *self = declaring(declaration);

  self->is_taped = true;
  self->states.begin = self->states.end = (int)declaration->states->len;
  self->state = declaration->system->channels.state + self->states.begin;
  self->outputs.begin = self->outputs.end = declaration->n_outputs;
  self->tape_nodes.begin = (int)declaration->nodes->len;
  self->branches.begin = declaration->system->elements.n + declaration->n_branches;
  if (!self->type->no_feedthrough)
    resolve_operands(declaration);
  if (self->type->declare != NULL)
    self->type->declare(self, declaration);
  self->tape_nodes.end = (int)declaration->nodes->len;
  self->branches.end = declaration->system->elements.n + declaration->n_branches;
  if (use.mode_is_read)
    declare_readouts(declaration, use);
  if (use.force_is_read)
    lash_record_node(declaration, (LashNode){LASH_NODE_FORCE, .channel = self->force});
}

static LashDeclaration declare_all(LashSystem *system, const Use *uses, const GArray *order, bool is_trial)
{
  LashDeclaration declaration = {system,
                                 .nodes = g_array_sized_new(FALSE, FALSE, sizeof(LashNode), 1), /* Never NULL. */
                                 .results = g_array_new(FALSE, FALSE, sizeof(LashResult)),
                                 .states = g_array_new(FALSE, FALSE, sizeof(LashStateSlot)),
                                 .is_nonlinear = g_array_new(FALSE, FALSE, sizeof(bool)),
                                 .sums = lash_rows_new(),
                                 .is_trial = is_trial};
  LashEntry *operands = system->operands;

  for (int i = 0; i < system->elements.n; i++) {
    const LashLaw *law = lash_subset_law(system, &system->elements, i);

    place_element(system, i, system->elements.law[i], law->type);
    system->element[i].operands = operands;
    operands += system->element[i].n_operands = lash_law_n_operands(law);
  }
  for (guint i = 0; i < order->len; i++) {
    declaration.element = g_array_index(order, int, i);
    declare_element(&declaration, uses[system->elements.law[declaration.element]]);
  }
  declaration.first_late_node = (int)declaration.nodes->len;
  for (guint i = 0; i < order->len; i++) {
    declaration.element = g_array_index(order, int, i);
    if (declaring(&declaration)->type->no_feedthrough)
      resolve_operands(&declaration);
  }
  return declaration;
}

static void note_arguments(LashDeclaration *declaration)
{
  for (guint i = 0; i < declaration->nodes->len; i++) {
    const LashNode *node = &g_array_index(declaration->nodes, LashNode, i);

    if (lash_node_is_abrupt(node))
      lash_record_result(declaration, (LashResult){node->a, node->element, true});
  }
}

static void take_tape(LashSystem *system, LashDeclaration *declaration)
{
  LashTape *tape = system->tape = g_new0(LashTape, 1);
  LashChannels *channels = &system->channels;

  tape->first_argument = (int)declaration->results->len;
  note_arguments(declaration);
  channels->size = channels->node + (int)declaration->is_nonlinear->len;
  system->n_states = (int)declaration->states->len;
  system->states = (LashStateSlot *)g_array_free(declaration->states, FALSE);
  tape->n_nodes = (int)declaration->nodes->len;
  tape->nodes = (LashNode *)g_array_free(declaration->nodes, FALSE);
  tape->n_results = (int)declaration->results->len;
  tape->results = (LashResult *)g_array_free(declaration->results, FALSE);
  tape->n_outputs = declaration->n_outputs;
  tape->first_late_node = declaration->first_late_node;
  tape->sums = declaration->sums;
  g_array_unref(declaration->is_nonlinear);
  lash_tape_index(system);
}

static void offer_elements(LashSystem *system, const Use *uses, bool are_gapped)
{
  for (int i = 0; i < system->n_laws; i++) {
    const LashLaw *law = lash_system_law(system, i);

    if ((law->gap.n > 0 || uses[i].force_is_measured) == are_gapped)
      lash_subset_offer(&system->elements, i, law->type->role == LASH_LAW_IS_ELEMENT || is_taped(law, uses[i]));
  }
}

static void find_elements(LashSystem *system, const Use *uses)
{
  int n_operands = 0;

  offer_elements(system, uses, false);
  system->first_gapped = system->elements.n;
  offer_elements(system, uses, true);
  for (int i = 0; i < system->n_laws; i++)
    n_operands += lash_law_n_operands(lash_system_law(system, i));
  system->element = g_new(LashElement, system->elements.n + 1);
  system->operands = g_new0(LashEntry, n_operands + 1);
}

bool lash_tape_record(LashSystem *system, GPtrArray *problems)
{
  g_autofree Use *uses = find_uses(system);
  g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(int));
  LashDeclaration declaration;
  int n_elements;

  if (!check_operands(system, problems))
    return false;
  find_elements(system, uses);
  if (!sort_elements(system, uses, order, problems))
    return false;
  lay_out_channels(system, system->elements.n, 0);
  declaration = declare_all(system, uses, order, true);
  take_tape(system, &declaration);
  n_elements = system->elements.n + declaration.n_branches;
  if (order->len > 0) {
    lash_tape_free(system->tape);
    g_free(system->states);
    system->elements.law = g_renew(int, system->elements.law, n_elements + 1);
    system->element = g_renew(LashElement, system->element, n_elements + 1);
    lay_out_channels(system, n_elements, system->n_states);
    declaration = declare_all(system, uses, order, false);
    take_tape(system, &declaration);
  }
  system->elements.n = n_elements;
  system->tape->n_elements = (int)order->len;
  system->tape->elements = (int *)g_array_free(g_steal_pointer(&order), FALSE);
  return true;
}
