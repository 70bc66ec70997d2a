/* The stepper for stiff motion, on the BDF method of SUNDIALS CVODE. No other file uses SUNDIALS.
 *
 * CVODE's unknowns are the changes of the state since it was started, and its clock begins there too, so that small
 * motions keep their digits beside large positions and late times. The integral of each result of the tape is one more
 * unknown, which makes the steps resolve that formula even where no motion depends on it. */
#include "engine/step/cvode/lash-newton.h"
#include "engine/step/cvode/lash-weights.h"
#include "engine/step/lash-flatness.h"
#include "engine/step/lash-stepper.h"

#include <cvode/cvode.h>
#include <math.h>
#include <nvector/nvector_serial.h>
#include <string.h>

/* Its own tolerance, as a share of the run's: errors add up over a thousand steps. BDF gets no finer in doubles. */
#define TOLERANCE_SHARE 1e-3
#define FINEST_TOLERANCE 1e-13
#define COARSEST_TOLERANCE 1e-4
/* Within a step, a nonlinear node is the polynomial through this many of its values: two more than BDF's own has. */
#define COLLOCATION_POINTS 8
/* The waveforms are held as series over a window of this many radians, which has room for two steps, to this tolerance.
 * In a step, they are held to this share of CVODE's. */
#define WINDOW_ANGLE 2.0
#define WINDOW_TOLERANCE 1e-16
#define INPUT_SHARE 1e-2
/* CVODE's own limits are too low for the way down from a long step to a contact's first microseconds. */
#define MOST_ERROR_FAILURES 30
#define MOST_NEWTON_FAILURES 40
/* CVODE needs a finite stop. */
#define LATEST_STOP 1e300

#if SUNDIALS_VERSION_MAJOR >= 7
#define SOLVED SUN_SUCCESS
#else
#define SOLVED SUNLS_SUCCESS
#endif

typedef struct {
  LashDynamics *dynamics;
  LashMemory *memory;
  double tolerance;

  SUNContext context;
  void *integrator;
  SUNLinearSolver solver;
  N_Vector unknowns, derivative;
  LashNewton *newton;
  LashWeights *weights;

  double since, now; /* When it was started, on the run's clock, and its own time. */
  double flat_span;  /* The longest next step that could not pass over the rise of a flat function. */
  double *base;      /* The slice of values then. */
  double *values;    /* That which was last derived, if the tape is nonlinear. */
  double *changes;   /* A slice. */
  double *guess;     /* The speeds at the end of the last step. */

  double window_start, window_span, window_end;
  int window_length;
  double *window; /* Slices whose inputs are the series of their change from the base. */
} Cvode;

static const LashChannels *channels_of(const Cvode *cvode)
{
  return &cvode->dynamics->system->channels;
}

/* Sets the channels from `from` up to `to` to the value at τ of n slices. */
static void evaluate_slices(const LashChannels *channels, const double *slices, int n, double tau, int from, int to,
                            double *values)
{
  memset(values + from, 0, (to - from) * sizeof(double));
  for (int k = n - 1; k >= 0; k--) {
    for (int i = from; i < to; i++)
      values[i] = values[i] * tau + slices[(gsize)k * channels->size + i];
  }
}

/* A point without mass may have two balances. The one that it is at must not be lost to a step that is only tried. */
static void recall_guess(Cvode *cvode)
{
  LashIndices massless = cvode->dynamics->regime->massless;

  memcpy(cvode->values + channels_of(cvode)->speed + massless.begin, cvode->guess + massless.begin,
         lash_count(massless) * sizeof(double));
}

static void keep_guess(Cvode *cvode)
{
  memcpy(cvode->guess, cvode->values + channels_of(cvode)->speed,
         cvode->dynamics->system->n_coordinates * sizeof(double));
}

/* Returns false if a formula has no value, or a point without mass no balance. */
static bool derive_values(Cvode *cvode)
{
  recall_guess(cvode);
  cvode->dynamics->folding = cvode->dynamics->undefined = -1;
  lash_dynamics_derive(cvode->dynamics, cvode->values, (LashOrder){0, cvode->values});
  return cvode->dynamics->undefined < 0 && cvode->dynamics->folding < 0;
}

static bool find_nonlinear_changes(Cvode *cvode, double *integrands)
{
  const LashChannels *channels = channels_of(cvode);
  const LashTape *tape = cvode->dynamics->system->tape;

  for (int i = 0; i < channels->speed + cvode->dynamics->regime->massive.end; i++)
    cvode->values[i] = cvode->base[i] + cvode->changes[i];
  for (int i = channels->input; i < channels->force; i++)
    cvode->values[i] = cvode->base[i] + cvode->changes[i];
  if (!derive_values(cvode))
    return false;
  for (int i = channels->node; i < channels->size; i++)
    cvode->changes[i] = cvode->values[i] - cvode->base[i];
  for (int i = 0; i < tape->first_argument; i++)
    integrands[i] = isfinite(cvode->values[tape->results[i].channel]) ? cvode->values[tape->results[i].channel] : 0;
  return true;
}

/* A positive result makes CVODE try a shorter step. */
static int find_derivative(sunrealtype time, N_Vector unknowns, N_Vector derivative, void *data)
{
  Cvode *cvode = data;
  const LashChannels *channels = channels_of(cvode);
  double *changes = cvode->changes, *rates = N_VGetArrayPointer(derivative);
  int n_moving = channels->speed + cvode->dynamics->regime->massive.end;

  memcpy(changes, N_VGetArrayPointer(unknowns), channels->rate * sizeof(double));
  evaluate_slices(channels, cvode->window, cvode->window_length, (time - cvode->window_start) / cvode->window_span,
                  channels->input, channels->force, changes);
  if (cvode->dynamics->system->tape->is_nonlinear && !find_nonlinear_changes(cvode, rates + channels->rate))
    return 1;
  lash_dynamics_derive(cvode->dynamics, changes, LASH_GIVEN_CHANGES);
  for (int i = 0; i < channels->rate; i++)
    rates[i] = i < n_moving ? cvode->base[channels->rate + i] + changes[channels->rate + i] : 0;
  return 0;
}

static int find_weights(N_Vector unknowns, N_Vector weights, void *data)
{
  const Cvode *cvode = data;

  lash_weights_find(cvode->weights, N_VGetArrayPointer(unknowns), cvode->values, N_VGetArrayPointer(weights));
  return 0;
}

static SUNLinearSolver_Type get_solver_type(SUNLinearSolver solver)
{
  return SUNLINEARSOLVER_MATRIX_EMBEDDED;
}

/* CVODE takes any code that it doesn't know for success. This one makes it try a shorter step. */
static int solve(SUNLinearSolver solver, SUNMatrix matrix, N_Vector x, N_Vector b, sunrealtype tolerance)
{
  Cvode *cvode = solver->content;
  sunrealtype gamma = 0;

  CVodeGetCurrentGamma(cvode->integrator, &gamma);
  return lash_newton_solve(cvode->newton, gamma, cvode->values, N_VGetArrayPointer(b), N_VGetArrayPointer(x))
             ? SOLVED
             : SUNLS_LUFACT_FAIL;
}

/* Failures are reported by the run, in the user's terms, so SUNDIALS must print nothing. */
static void create_integrator(Cvode *cvode)
{
#if SUNDIALS_VERSION_MAJOR >= 7
  SUNLogger logger = NULL;

  SUNContext_Create(SUN_COMM_NULL, &cvode->context);
  SUNContext_ClearErrHandlers(cvode->context);
  SUNContext_GetLogger(cvode->context, &logger);
  SUNLogger_SetWarningFilename(logger, "/dev/null");
  cvode->integrator = CVodeCreate(CV_BDF, cvode->context);
#else
  SUNContext_Create(NULL, &cvode->context);
  cvode->integrator = CVodeCreate(CV_BDF, cvode->context);
  CVodeSetErrFile(cvode->integrator, NULL);
#endif
}

static gpointer create(LashDynamics *dynamics, LashMemory *memory, double tolerance)
{
  Cvode *cvode = g_new0(Cvode, 1);
  const LashSystem *system = dynamics->system;

  cvode->dynamics = dynamics;
  cvode->memory = memory;
  cvode->tolerance = CLAMP(TOLERANCE_SHARE * tolerance, FINEST_TOLERANCE, COARSEST_TOLERANCE);
  cvode->newton = lash_newton_new(dynamics);
  cvode->weights = lash_weights_new(dynamics, memory, cvode->tolerance);
  cvode->base = g_new0(double, system->channels.size);
  cvode->values = g_new0(double, system->channels.size);
  cvode->changes = g_new0(double, system->channels.size);
  cvode->guess = g_new0(double, system->n_coordinates + 1);
  cvode->window = g_new0(double, (gsize)LASH_MAX_SLICES * system->channels.size);

  create_integrator(cvode);
  cvode->unknowns = N_VNew_Serial(system->channels.rate + system->tape->first_argument, cvode->context);
  cvode->derivative = N_VClone(cvode->unknowns);
  cvode->solver = SUNLinSolNewEmpty(cvode->context);
  cvode->solver->content = cvode;
  cvode->solver->ops->gettype = get_solver_type;
  cvode->solver->ops->solve = solve;
  N_VConst(0, cvode->unknowns);
  CVodeInit(cvode->integrator, find_derivative, 0, cvode->unknowns);
  CVodeSetUserData(cvode->integrator, cvode);
  CVodeWFtolerances(cvode->integrator, find_weights);
  CVodeSetLinearSolver(cvode->integrator, cvode->solver, NULL);
  CVodeSetMaxErrTestFails(cvode->integrator, MOST_ERROR_FAILURES);
  CVodeSetMaxConvFails(cvode->integrator, MOST_NEWTON_FAILURES);
  return cvode;
}

static void destroy(gpointer stepper)
{
  Cvode *cvode = stepper;

  CVodeFree(&cvode->integrator);
  SUNLinSolFreeEmpty(cvode->solver);
  N_VDestroy(cvode->unknowns);
  N_VDestroy(cvode->derivative);
  SUNContext_Free(&cvode->context);
  lash_newton_free(cvode->newton);
  lash_weights_free(cvode->weights);
  g_free(cvode->base);
  g_free(cvode->values);
  g_free(cvode->changes);
  g_free(cvode->guess);
  g_free(cvode->window);
  g_free(cvode);
}

static void move_window(Cvode *cvode)
{
  const LashSystem *system = cvode->dynamics->system;
  double time = cvode->since + cvode->now, rate = lash_system_input_rate(system, time);

  cvode->window_start = cvode->now;
  cvode->window_span = fmin(WINDOW_ANGLE / rate, 2 * fmax(1, time));
  cvode->window_end = cvode->now + cvode->window_span / 2;
  cvode->window_length = lash_series_length(rate * cvode->window_span, WINDOW_TOLERANCE) + system->input_degree;
  lash_dynamics_expand_inputs(cvode->dynamics, cvode->since, time, cvode->window_span, cvode->window,
                              cvode->window_length);
  for (int i = system->channels.input; i < system->channels.force; i++)
    cvode->window[i] -= cvode->base[i];
}

/* The first step is of the first order, so its error grows with the square of its length. */
static void start(gpointer stepper, const LashState *state, const LashStep *outset)
{
  Cvode *cvode = stepper;
  double trust;

  cvode->since = state->time;
  cvode->now = 0;
  cvode->flat_span = lash_flatness_next_span(outset);
  memcpy(cvode->base, outset->slices, channels_of(cvode)->size * sizeof(double));
  memcpy(cvode->values, outset->slices, channels_of(cvode)->size * sizeof(double));
  keep_guess(cvode);
  trust = lash_weights_start(cvode->weights, cvode->base, outset);
  lash_newton_forget(cvode->newton);
  N_VConst(0, cvode->unknowns);
  CVodeReInit(cvode->integrator, 0, cvode->unknowns);
  CVodeSetInitStep(cvode->integrator,
                   sqrt(trust * cvode->tolerance) * fmax(outset->span / 4, 10 * cvode->memory->stride));
  move_window(cvode);
}

/* The state's slices are the Taylor series of CVODE's own polynomial for the step. */
static void take_state(Cvode *cvode, double from, int order, LashStep *step)
{
  const double *derivative = N_VGetArrayPointer(cvode->derivative);
  double factor = 1;

  for (int k = 0; k < step->n; k++) {
    double *slice = lash_step_slice(step, k);

    if (k <= order)
      CVodeGetDky(cvode->integrator, from, k, cvode->derivative);
    for (int i = 0; i < step->channels.rate; i++)
      slice[i] = k <= order ? factor * derivative[i] + (k == 0 ? cvode->base[i] : 0) : 0;
    factor *= step->span / (k + 1);
  }
}

/* A step may be longer than the radius of a node's Taylor series, so the nodes are interpolated instead. */
static void take_nodes(Cvode *cvode, LashStep *step)
{
  const LashChannels *channels = &step->channels;
  const LashTape *tape = cvode->dynamics->system->tape;

  recall_guess(cvode);
  for (int point = 0; point < COLLOCATION_POINTS; point++) {
    double tau = lash_polynomial_node(point, COLLOCATION_POINTS);

    evaluate_slices(channels, step->slices, step->n, tau, 0, channels->speed + cvode->dynamics->regime->massive.end,
                    cvode->values);
    evaluate_slices(channels, step->slices, step->n, tau, channels->input, channels->force, cvode->values);
    lash_dynamics_derive(cvode->dynamics, cvode->values, (LashOrder){0, cvode->values});
    memcpy(lash_step_slice(step, point) + channels->node, cvode->values + channels->node,
           (channels->size - channels->node) * sizeof(double));
  }
  keep_guess(cvode);
  for (const LashNode *node = tape->nodes; node < tape->nodes + tape->n_nodes; node++) {
    double values[COLLOCATION_POINTS];
    LashPolynomial trace;

    if (lash_node_is_linear(node))
      continue;
    for (int point = 0; point < COLLOCATION_POINTS; point++)
      values[point] = lash_step_slice(step, point)[node->channel];
    lash_polynomial_interpolate(&trace, values, COLLOCATION_POINTS);
    for (int k = 0; k < step->n; k++)
      lash_step_slice(step, k)[node->channel] = k < trace.n ? trace.c[k] : 0;
  }
}

static bool take_step(Cvode *cvode, const LashState *state, LashStep *step)
{
  const LashSystem *system = cvode->dynamics->system;
  double from = cvode->now, stop = lash_state_stop(state);
  int order = 1, result;

  if (cvode->now > cvode->window_end)
    move_window(cvode);
  CVodeSetMaxStep(cvode->integrator, fmin(cvode->window_span / 2, lash_state_longest_step(state, system)));
  /* The longest step only keeps CVODE's steps from growing. It takes a stop to shorten one. */
  CVodeSetStopTime(cvode->integrator, fmin(fmin(stop - cvode->since, from + cvode->flat_span), LATEST_STOP));
  result = CVode(cvode->integrator, from + cvode->window_span, cvode->unknowns, &cvode->now, CV_ONE_STEP);
  if (result < 0 || !(cvode->now > from))
    return false;
  CVodeGetLastOrder(cvode->integrator, &order);

  step->start = state->time;
  step->end = cvode->now >= stop - cvode->since ? stop : fmin(cvode->since + cvode->now, stop);
  step->span = cvode->now - from;
  step->is_exact = step->is_sliver = step->is_banded = false;
  step->n =
      lash_series_length(lash_system_input_rate(system, step->start) * step->span, INPUT_SHARE * cvode->tolerance) +
      system->input_degree;
  step->n = MAX(step->n, system->tape->is_nonlinear ? COLLOCATION_POINTS : order + 1);
  take_state(cvode, from, order, step);
  lash_step_expand_inputs(step, cvode->since, step->n);
  cvode->dynamics->folding = cvode->dynamics->undefined = -1;
  if (system->tape->is_nonlinear)
    take_nodes(cvode, step);
  for (int k = 0; k < step->n; k++)
    lash_dynamics_derive(cvode->dynamics, lash_step_slice(step, k), k == 0 ? LASH_GIVEN_VALUES : LASH_GIVEN_CHANGES);
  lash_step_measure(step);
  return cvode->dynamics->folding < 0;
}

/* A leap at a fold is left to the series. */
static bool advance(gpointer stepper, const LashState *state, LashStep *step)
{
  Cvode *cvode = stepper;
  bool is_taken;

  cvode->dynamics->is_only_tried = true;
  is_taken = take_step(cvode, state, step);
  cvode->dynamics->is_only_tried = false;
  return is_taken;
}

static bool conclude(gpointer stepper, const LashStep *step, bool has_event)
{
  Cvode *cvode = stepper;

  cvode->memory->stride = step->span;
  cvode->flat_span = lash_flatness_next_span(step);
  return false;
}

const LashStepperClass lash_cvode_stepper = {create, destroy, start, advance, conclude, NULL};
