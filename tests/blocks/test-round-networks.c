/* Networks of round numbers, in which events coincide, frictions are equal and points have no mass. Each must run to
 * its end, keep its energy, come out the same under CVODE, and be the limit of its twin with tiny masses.
 *
 * LASH_NETWORKS=N asks for N networks instead of 100, and LASH_NETWORK_SEED for the number of the first. One that fails
 * is printed as a project file. Those that have shown a fault are kept in findings/round/, and tried first. */
#include "blocks/lash-networks.h"
#include "engine/lash-run-private.h"
#include "engine/structure/lash-rounding.h"
#include "support/lash-test.h"

#include <math.h>

enum {
  N_SAMPLES = 15,
  MANY_SPELLS = 100,
  MOST_STEPS = 600000, /* A tiny mass that rings on a coil takes a good part of these. */
  DELAYED_STEPS = 20   /* A delay keeps even a stiff run on the series, which may take so many times as many. */
};

/* No round time is this share of an interval past a sample, so none is read on a jump. */
#define SAMPLE_OFFSET 0.618034
/* Shares of a signal's size. That counts as no less than the third, in SI, and the last's share of the longest way. */
#define STEPPERS_AGREE 1e-5
#define TWINS_AGREE 1e-3
#define LEAST_SIZE 1e-3
#define LEAST_SHARE 1e-4
/* In SI: only an unstable loop comes to this, and then magnifies rounding as much. */
#define RUNAWAY 1e9
/* A share of the largest energy, and in J what rounding makes of forces of 100 N over 1 m. The last
 * is the rounding of the work that the terms of the forces do, which in an unstable loop all but cancel. */
#define ENERGY_KEPT 1e-8
#define ENERGY_ROUNDING 1e-13
#define WORK_ROUNDING 1e-15
/* A twin's masses in kg, and its dampers in N·s/m. On a shaft they act at about 30 mm. */
#define TINY_MASS 1e-6
#define TINY_DAMPER 1e-4
#define SQUARED_RADIUS 1e-3
/* These tolerances are quick. A run that differs gets another try at the default one. */
#define CVODE_TOLERANCE 1e-6
#define TWIN_TOLERANCE 1e-4
/* A stepper's error may be so many times what another tolerance changes. */
#define OWN_ERRORS 3
/* A difference is the twin's own if it falls by this factor as its tiny parts fall a hundredfold. */
#define CONVERGING 10
/* In s: no twin takes this long to come to the speed of its point. */
#define LAG 2e-5

/* Of the tiny parts in each try. A point that is too quick magnifies rounding, and one that is too slow lags. */
static const double twin_sizes[] = {1, 1, 1e2, 1e-2};

/* On either side of the default. */
static const double other_tolerances[] = {1e-7, 1e-10};

/* Why a network may differ. Each is shown by a figure of its run, or by a further run. */
typedef enum {
  EXPLAINED_RUNAWAY,
  EXPLAINED_SQUEAL,
  EXPLAINED_CVODE_ERROR,
  EXPLAINED_SENSITIVE,
  EXPLAINED_TWIN_ERROR,
  EXPLAINED_START,
  EXPLAINED_TWOFOLD,
  EXPLAINED_STIFF_TWIN,
  N_EXPLANATIONS
} Explanation;

static const char *const explanations[] = {
    [EXPLAINED_RUNAWAY] = "runs away",
    [EXPLAINED_SQUEAL] = "leaps from fold to fold so fast that it runs out of steps",
    [EXPLAINED_CVODE_ERROR] = "differs from CVODE about as much as that does from itself",
    [EXPLAINED_SENSITIVE] = "differs from CVODE about as much as from itself",
    [EXPLAINED_TWIN_ERROR] = "differs from its twin by less as that gets lighter",
    [EXPLAINED_START] = "agrees with a twin that sets out from where its points have jumped to at the start",
    [EXPLAINED_TWOFOLD] = "may stick or slide",
    [EXPLAINED_STIFF_TWIN] = "agrees with a twin, while another is too stiff to finish",
};

typedef struct {
  const LashMachine *machine;
  guint number;
} Network;

typedef struct {
  int n, n_twins, n_sticking, n_nonlinear, n_with_states, n_failed, n_explained[N_EXPLANATIONS];
} Tally;

/* From this time on, the blocks with these bits are stuck. */
typedef struct {
  double time;
  guint64 stuck;
} Spell;

/* One run's positions and speeds, each at all samples, in the order of the network's blocks. */
typedef struct {
  double *values;
  LashPose *first;
  GArray *spells;
  double gross_work;
  int n_near_folds; /* Steps. */
  bool has_stuck, is_too_slow, runs_away;
  char *fault;
} Result;

static void result_clear(Result *result)
{
  g_free(result->values);
  g_array_unref(result->spells);
  g_clear_pointer(&result->first, lash_pose_free);
  g_free(result->fault);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Result, result_clear)

typedef struct {
  const LashPart *part;
  int signal;
  bool is_speed;
} Motion;

static GArray *list_motions(const LashMachine *machine)
{
  GArray *motions = g_array_new(FALSE, FALSE, sizeof(Motion));
  for (const LashPart *part = machine->parts; part < machine->parts + machine->n_parts; part++) {
    for (int k = 0; k < part->kind->n_signals; k++) {
      const LashMeasure *measure = part->kind->signals[k].measure;
      Motion motion = {part, k, measure == &lash_speed || measure == &lash_angular_speed};
      if (motion.is_speed || measure == &lash_length || measure == &lash_angle)
        g_array_append_val(motions, motion);
    }
  }
  return motions;
}

static void note_spells(const LashMachine *machine, const LashRun *run, Result *result)
{
  int n;
  const LashChange *changes = lash_run_changes(run, &n);
  for (const LashChange *change = changes; change < changes + n; change++) {
    if (change->stuck == change->stuck_before)
      continue;
    const LashPart *part = lash_machine_find_part(machine, lash_system_law(machine->system, change->law)->block);
    Spell spell = g_array_index(result->spells, Spell, result->spells->len - 1);
    spell = (Spell){lash_run_step_start(run), spell.stuck ^ (guint64)1 << (part - machine->parts)};
    g_array_append_val(result->spells, spell);
    result->has_stuck = true;
  }
}

static double find_gross_work(const LashRun *run)
{
  const double *values = run->step->slices;
  double power = 0;
  for (int element = 0; element < run->system->elements.n; element++)
    power += lash_form_size(run->dynamics, &run->dynamics->behaviours[element].force, element, values) *
             fabs(values[run->system->channels.rate + element]);
  return power * lash_step_duration(run->step);
}

static bool has_delay(const LashSystem *system)
{
  for (int i = 0; i < system->tape->n_elements; i++) {
    if (system->element[system->tape->elements[i]].delay > 0)
      return true;
  }
  return false;
}

static bool reach(const LashMachine *machine, LashRun *run, double time, int *steps, Result *result)
{
  int most_steps = has_delay(machine->system) ? DELAYED_STEPS * MOST_STEPS : MOST_STEPS;

  while (!lash_run_covers(run, time)) {
    g_autoptr(GError) error = NULL;
    if (++*steps > most_steps || !lash_run_step(run, &error)) {
      result->fault = error != NULL ? g_strdup(error->message)
                                    : g_strdup_printf("It has only come to %g s.", lash_run_step_end(run));
      result->is_too_slow = error == NULL;
      return false;
    }
    note_spells(machine, run, result);
    result->n_near_folds += run->dynamics->is_near_fold;
    result->gross_work += run->options.ledger ? find_gross_work(run) : 0;
  }
  return true;
}

static double read_energy(LashRun *run, LashAspect aspect, double time)
{
  LashProbe probe = lash_probe(0, aspect);
  return fabs(lash_run_read(run, &probe, time));
}

/* Takes over the run. The motions may be those of another machine with the same blocks. */
static Result follow(const LashMachine *machine, const GArray *motions, LashRun *new_run)
{
  Result result = {g_new0(double, motions->len *N_SAMPLES + 1), .spells = g_array_new(FALSE, TRUE, sizeof(Spell))};
  g_array_set_size(result.spells, 1);
  g_autoptr(LashRun) run = new_run;
  LashRunOptions options = run->options;
  double energy = 0, imbalance = 0;
  int steps = 0;
  if (!reach(machine, run, 0, &steps, &result))
    return result;
  result.first = lash_run_pose(run, 0);
  for (int sample = 0; sample < N_SAMPLES; sample++) {
    double time = (sample + SAMPLE_OFFSET) / N_SAMPLES * LASH_NETWORK_STOP;
    if (!reach(machine, run, time, &steps, &result))
      return result;
    for (guint i = 0; i < motions->len; i++) {
      const Motion *motion = &g_array_index(motions, Motion, i);
      const LashPart *part = lash_machine_find_part(machine, motion->part->block->id);
      result.values[i * N_SAMPLES + sample] = lash_run_read(run, &part->probes[motion->signal], time);
      result.runs_away |= fabs(result.values[i * N_SAMPLES + sample]) > RUNAWAY;
    }
    for (LashAspect aspect = LASH_ASPECT_KINETIC; aspect <= LASH_ASPECT_LOST && options.ledger; aspect++)
      energy = fmax(energy, read_energy(run, aspect, time));
    imbalance = options.ledger ? fmax(imbalance, read_energy(run, LASH_ASPECT_IMBALANCE, time)) : 0;
  }
  if (!(imbalance <= ENERGY_KEPT * energy + ENERGY_ROUNDING + WORK_ROUNDING * result.gross_work))
    result.fault = g_strdup_printf("%g J of %g J are unaccounted for.", imbalance, energy);
  return result;
}

static Result solve(const LashMachine *machine, const GArray *motions, LashRunOptions options)
{
  return follow(machine, motions, lash_run_new(machine->system, &options));
}

/* The largest, as a share of its signal's size. It is infinite if the second run has failed. */
typedef struct {
  double share;
  char words[400];
} Difference;

static Difference compare(const GArray *motions, const Result *first, const Result *second, bool with_speeds)
{
  Difference largest = {second->fault != NULL ? INFINITY : 0};
  double least = LEAST_SIZE;

  g_strlcpy(largest.words, second->fault != NULL ? second->fault : "", sizeof largest.words);
  for (guint k = 0; k < motions->len * N_SAMPLES; k++)
    least = g_array_index(motions, Motion, k / N_SAMPLES).is_speed ? least
                                                                   : fmax(least, LEAST_SHARE * fabs(first->values[k]));
  for (guint i = 0; i < motions->len; i++) {
    const Motion *motion = &g_array_index(motions, Motion, i);
    double size = least, difference = 0;
    for (guint k = i * N_SAMPLES; k < (i + 1) * N_SAMPLES; k++) {
      double apart = fabs(first->values[k] - second->values[k]);
      size = fmax(size, fabs(first->values[k]));
      difference = isnan(apart) ? INFINITY : fmax(difference, apart);
    }
    if (difference / size > largest.share && (with_speeds || !motion->is_speed)) {
      largest.share = difference / size;
      g_snprintf(largest.words, sizeof largest.words, "%s.%s differs by %g of %g.", motion->part->block->id,
                 motion->part->kind->signals[motion->signal].name, difference, size);
    }
  }
  return largest;
}

static bool converges(Difference coarse, Difference fine)
{
  return isfinite(coarse.share) && CONVERGING * fine.share <= coarse.share;
}

/* Takes the names and numbers of two parameters, and wires the port to a point's. */
static void attach(LashDocument *document, const char *id, const char *kind, const char *const names[2],
                   const double numbers[2], const char *port, const char *to)
{
  g_autoptr(LashValue) one = lash_value_with_key(NULL, names[0], lash_value_new_number(numbers[0]));
  g_autoptr(LashValue) both = lash_value_with_key(one, names[1], lash_value_new_number(numbers[1]));
  g_autofree char *from = g_strconcat(id, ".", port, NULL);
  lash_document_add_block(document, &(LashBlock){(char *)id, (char *)kind, .params = both});
  lash_document_add_wire(document, from, to);
}

static void add_tiny_mass(LashDocument *document, const char *port, bool is_rail, double size, double speed)
{
  g_autofree char *id = g_strdup_printf("tiny%d", lash_document_n_blocks(document));
  attach(document, id, is_rail ? "rail.mass" : "shaft.inertia",
         (const char *[]){is_rail ? "m" : "J", is_rail ? "v0" : "w0"}, (double[]){size * TINY_MASS, speed}, "R", port);
}

static void add_tiny_damper(LashDocument *document, const char *port, bool is_rail, double size, double position)
{
  g_autofree char *id = g_strdup_printf("tiny%d", lash_document_n_blocks(document));
  g_autofree char *wall = g_strconcat(id, "_wall", NULL), *from = g_strconcat(wall, ".R", NULL);
  g_autofree char *to = g_strconcat(id, ".B", NULL);
  attach(document, id, is_rail ? "rail.damper" : "shaft.damper", (const char *[]){"d", is_rail ? "length0" : "twist0"},
         (double[]){size * TINY_DAMPER, position}, "F", port);
  lash_document_add_block(document, &(LashBlock){wall, (char *)(is_rail ? "rail.world" : "shaft.world")});
  lash_document_add_wire(document, from, to);
}

/* Points that have only springs get tiny dampers, since a mass on or beside them would ring for ever. Where there are
 * none, those that have dampers get tiny masses, which set out at their points' first speeds. */
static LashMachine *make_twin(const LashMachine *machine, const LashPose *first, double size)
{
  const LashRegime *regime = machine->system->loosest;
  g_autoptr(LashDocument) document = lash_document_copy(machine->document);
  LashIndices light = lash_count(regime->elastic) > 0 ? regime->elastic : regime->damped;
  for (int i = light.begin; i < light.end; i++) {
    int point = regime->origin[i];
    const char *port = *(char **)machine->system->laws->points->pdata[point];
    bool is_rail = machine->points[point].domain == LASH_DOMAIN_RAIL;
    double scaled = is_rail ? size : size * SQUARED_RADIUS;
    if (i < regime->damped.end)
      add_tiny_mass(document, port, is_rail, scaled, first->speed[point]);
    else
      add_tiny_damper(document, port, is_rail, scaled, machine->system->start->position[point]);
  }
  return lash_machine_new(document);
}

static bool fail(const Network *network, const char *run, const char *fault)
{
  g_autofree char *cause = g_strdup_printf("%s: %s", run, fault);
  lash_network_fail(network->machine, network->number, cause);
  return false;
}

static bool explain(const Network *network, Explanation explanation, const char *fault, Tally *tally)
{
  g_test_message("Network %u %s: %s", network->number, explanations[explanation], fault);
  tally->n_explained[explanation]++;
  return true;
}

/* Whether a prescribed motion has a break within the twin's lag of this time. */
static bool is_jolted(const LashMachine *machine, double time)
{
  for (guint i = 0; i < machine->system->laws->laws->len; i++) {
    const LashLaw *law = lash_laws_get(machine->system->laws, (int)i);
    if (law->type == LASH_LAW_MOTION && law->waveform != NULL &&
        lash_waveform_next_break(law->waveform, time - LAG) <= time + LAG)
      return true;
  }
  return false;
}

/* Whether, where the two first part for longer than the twin lags, it is the twin that slides; or a jolt has thrown its
 * tiny mass back, so that it came to rest on its way forward again; or that mass sticks and slips all the time. */
static bool parts_by_inertia(const LashMachine *machine, const GArray *plain, const GArray *twin)
{
  if (twin->len > plain->len + MANY_SPELLS)
    return true;
  const Spell *spells[] = {(const Spell *)plain->data, (const Spell *)twin->data};
  const Spell *last[] = {spells[0] + plain->len - 1, spells[1] + twin->len - 1};
  double next = 0;
  while (next < LASH_NETWORK_STOP) {
    double time = next;
    next = LASH_NETWORK_STOP;
    for (int i = 0; i < 2; i++) {
      while (spells[i] < last[i] && spells[i][1].time <= time)
        spells[i]++;
      next = spells[i] < last[i] ? fmin(next, spells[i][1].time) : next;
    }
    if (spells[0]->stuck != spells[1]->stuck && next - time > LAG)
      return (spells[0]->stuck & ~spells[1]->stuck) != 0 || is_jolted(machine, time);
  }
  return false;
}

typedef struct {
  Difference least;
  bool converges, is_twofold, has_stiff_twin;
} Likeness;

/* A twin that is too stiff to finish says nothing, and leaves it to the others; the lightest may be too quick for the
 * clock. With `settled`, the twins set out from
 * where the machine is once it has begun. */
static Likeness compare_with_twins(const LashMachine *machine, const GArray *motions, const Result *plain, bool settled)
{
  g_autoptr(LashRun) begun = lash_run_new(machine->system, NULL);
  Difference differences[G_N_ELEMENTS(twin_sizes)];
  Likeness likeness = {{INFINITY, "It is refused."}};

  g_assert_true(lash_run_reach(begun, 0, NULL));
  for (gsize i = 0; i < G_N_ELEMENTS(twin_sizes); i++) {
    g_autoptr(LashMachine) twin = make_twin(machine, plain->first, twin_sizes[i]);
    if (twin->system == NULL)
      return likeness;
    LashRunOptions options = {.tolerance = i == 0 ? TWIN_TOLERANCE : 0};
    g_auto(Result) result =
        follow(twin, motions,
               settled ? lash_run_new_carried(twin->system, begun, 0, 0) : lash_run_new(twin->system, &options));
    differences[i] = compare(motions, plain, &result, false);
    if (result.fault != NULL && !result.is_too_slow && twin_sizes[i] >= 1)
      return (Likeness){differences[i]};
    likeness.least = differences[i].share <= likeness.least.share ? differences[i] : likeness.least;
    likeness.has_stiff_twin |= result.fault != NULL;
    likeness.is_twofold |=
        result.fault == NULL && twin_sizes[i] <= 1 && parts_by_inertia(machine, plain->spells, result.spells);
    if (likeness.least.share <= TWINS_AGREE)
      return likeness;
  }
  likeness.converges = converges(differences[1], differences[3]);
  return likeness;
}

/* Where a friction could stick or slide, that of a point without mass sticks, while a mass that is under way slides on.
 * That takes a breakaway force above the sliding one, so without those the twins must agree. */
static bool agrees_without_breakaway(const LashMachine *machine, const GArray *motions)
{
  g_autoptr(LashDocument) document = lash_document_copy(machine->document);
  for (int i = 0; i < machine->n_parts; i++) {
    lash_document_set_param(document, i, "breakaway", NULL);
    lash_document_set_param(document, i, "mu_breakaway", NULL);
  }
  g_autoptr(LashMachine) level = lash_machine_new(document);
  g_auto(Result) plain = solve(level, motions, (LashRunOptions){0});
  return plain.fault == NULL && compare_with_twins(level, motions, &plain, false).least.share <= TWINS_AGREE;
}

/* The most that a stepper's run differs from its runs at the other tolerances. */
static double find_own_error(const LashMachine *machine, const GArray *motions, const Result *usual,
                             LashStepper stepper)
{
  double error = 0;
  for (gsize i = 0; i < G_N_ELEMENTS(other_tolerances); i++) {
    g_auto(Result) other = solve(machine, motions, (LashRunOptions){stepper, other_tolerances[i]});
    error = other.fault == NULL ? fmax(error, compare(motions, usual, &other, true).share) : error;
  }
  return error;
}

static bool agrees_with_cvode(const Network *network, const GArray *motions, const Result *plain, Tally *tally)
{
  const LashMachine *machine = network->machine;
  g_auto(Result) quick = solve(machine, motions, (LashRunOptions){LASH_STEPPER_CVODE, CVODE_TOLERANCE});
  if (quick.fault != NULL)
    return fail(network, "CVODE", quick.fault);
  if (compare(motions, plain, &quick, true).share <= STEPPERS_AGREE)
    return true;

  g_auto(Result) usual = solve(machine, motions, (LashRunOptions){LASH_STEPPER_CVODE});
  Difference difference = compare(motions, plain, &usual, true);
  if (difference.share <= STEPPERS_AGREE)
    return true;
  if (difference.share <= OWN_ERRORS * find_own_error(machine, motions, plain, LASH_STEPPER_AUTO))
    return explain(network, EXPLAINED_SENSITIVE, difference.words, tally);
  if (usual.fault == NULL &&
      difference.share <= OWN_ERRORS * find_own_error(machine, motions, &usual, LASH_STEPPER_CVODE))
    return explain(network, EXPLAINED_CVODE_ERROR, difference.words, tally);
  return fail(network, "CVODE", difference.words);
}

/* A point without mass jumps to its balance at the start, which leaves the states as they are given. In a twin it flies
 * there, and on its way drives a current through a coil, or drags a friction along by its tiny damper. */
static bool agrees_with_twin(const Network *network, const GArray *motions, const Result *plain, Tally *tally)
{
  const LashMachine *machine = network->machine;
  Likeness likeness = compare_with_twins(machine, motions, plain, false);

  if (likeness.least.share <= TWINS_AGREE)
    return !likeness.has_stiff_twin || explain(network, EXPLAINED_STIFF_TWIN, likeness.least.words, tally);
  if (likeness.converges)
    return explain(network, EXPLAINED_TWIN_ERROR, likeness.least.words, tally);
  if (isfinite(likeness.least.share) && lash_count(machine->system->loosest->elastic) > 0 &&
      compare_with_twins(machine, motions, plain, true).least.share <= TWINS_AGREE)
    return explain(network, EXPLAINED_START, likeness.least.words, tally);
  if (likeness.is_twofold && agrees_without_breakaway(machine, motions))
    return explain(network, EXPLAINED_TWOFOLD, likeness.least.words, tally);

  g_autoptr(LashMachine) twin = make_twin(machine, plain->first, 1);
  return fail(&(Network){twin, network->number}, "Its twin", likeness.least.words);
}

/* A delay keeps a run on the series, for which a tiny mass is too stiff. */
static bool can_have_twin(const LashSystem *system)
{
  return !has_delay(system) && lash_count(system->loosest->massless) > 0 && system->laws->start == LASH_START_ASSEMBLED;
}

static bool is_sound(const Network *network, Tally *tally)
{
  const LashMachine *machine = network->machine;
  g_autoptr(GArray) motions = list_motions(machine);
  g_auto(Result) plain = solve(machine, motions, (LashRunOptions){.ledger = true});
  tally->n++;
  tally->n_sticking += plain.has_stuck;
  tally->n_nonlinear += machine->system->tape->is_nonlinear;
  tally->n_with_states += machine->system->n_states > 0;
  if (plain.runs_away && machine->system->n_states > 0)
    return explain(network, EXPLAINED_RUNAWAY, "It has an unstable loop.", tally);
  if (plain.is_too_slow && plain.n_near_folds > MOST_STEPS / 10)
    return explain(network, EXPLAINED_SQUEAL, plain.fault, tally);
  if (plain.fault != NULL)
    return fail(network, "By default", plain.fault);
  if (!has_delay(machine->system) && !agrees_with_cvode(network, motions, &plain, tally))
    return false;
  tally->n_twins += can_have_twin(machine->system);
  return !can_have_twin(machine->system) || agrees_with_twin(network, motions, &plain, tally);
}

static void test_findings(const void *folder)
{
  g_auto(GStrv) paths = lash_test_files(folder, ".lash");
  Tally tally = {0};
  for (guint i = 0; paths[i] != NULL; i++) {
    g_autoptr(LashMachine) machine = lash_test_load_machine(paths[i]);
    is_sound(&(Network){machine, i}, &tally);
  }
  /* A fault that has come back could pass for one of these. */
  g_assert_cmpint(tally.n_explained[EXPLAINED_SENSITIVE] + tally.n_explained[EXPLAINED_CVODE_ERROR], ==, 0);
  g_assert_cmpint(tally.n_explained[EXPLAINED_STIFF_TWIN], ==, 0);
}

static void test_drawn(void)
{
  guint first = lash_network_setting("LASH_NETWORK_SEED", 1), n = lash_network_setting("LASH_NETWORKS", 100);
  Tally tally = {0};
  for (guint number = first; number < first + n; number++) {
    g_autoptr(LashMachine) machine = lash_network_draw_round(number);
    tally.n_failed += !is_sound(&(Network){machine, number}, &tally);
  }
  g_test_message("Of %d networks, %d stick, %d are nonlinear, %d have states, %d have a twin, and %d fail.", tally.n,
                 tally.n_sticking, tally.n_nonlinear, tally.n_with_states, tally.n_twins, tally.n_failed);
  for (int i = 0; i < N_EXPLANATIONS; i++)
    g_test_message("%d × %s", tally.n_explained[i], explanations[i]);
  if (n >= 100) {
    g_assert_cmpint(MIN(tally.n_sticking, tally.n_twins), >, n / 4);
    g_assert_cmpint(MIN(tally.n_nonlinear, tally.n_with_states), >, n / 50);
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_data_func("/round-networks/findings", "tests/blocks/findings", test_findings);
  g_test_add_data_func("/round-networks/round-findings", "tests/blocks/findings/round", test_findings);
  g_test_add_func("/round-networks/drawn", test_drawn);
  return g_test_run();
}
