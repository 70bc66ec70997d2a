/* A run that two recorders share must come out as it does from one. */
#include "lash-rig.h"
#include "live/lash-recorder.h"
#include "live/lash-scout.h"

#include <math.h>

static LashRecorder *begin(LashMachine *machine)
{
  g_autoptr(LashSegment) segment = lash_segment_new(machine, machine, false, 0);
  g_autoptr(GPtrArray) panels = lash_panels_read(machine->document, machine);
  g_auto(GStrv) signals = lash_panels_signals(panels);
  LashRecorder *recorder = lash_recorder_new(segment, NULL);

  lash_recorder_set_signals(recorder, signals);
  return recorder;
}

static void record(LashRecorder *recorder, double until)
{
  while (lash_recorder_advance(recorder, until))
    continue;
}

/* Each call takes it to the end of a step. */
static void record_steps(LashRecorder *recorder, int n)
{
  for (int i = 0; i < n; i++)
    g_assert_true(lash_recorder_advance(recorder, INFINITY));
}

static void assert_same_array(GArray *array, GArray *expected)
{
  gsize size = g_array_get_element_size(array);

  g_assert_cmpmem(array->data, array->len * size, expected->data, expected->len * size);
}

static void assert_same_pose(const LashPose *pose, const LashPose *expected)
{
  for (int i = 0; i < pose->n_points; i++) {
    g_assert_cmpfloat(pose->position[i], ==, expected->position[i]);
    g_assert_cmpfloat(pose->speed[i], ==, expected->speed[i]);
  }
  for (int i = 0; i < pose->n_laws; i++)
    g_assert_cmpfloat_with_epsilon(pose->laws[i].force, expected->laws[i].force,
                                   1e-13 * fabs(expected->laws[i].force) + DBL_MIN);
}

static void assert_same_peaks(const LashChunk *chunk, const LashChunk *expected)
{
  for (guint law = 0; law < chunk->peaks->len; law++) {
    LashPeak peak = g_array_index(chunk->peaks, LashPeak, law), wanted = g_array_index(expected->peaks, LashPeak, law);

    g_assert_cmpfloat_with_epsilon(peak.force, wanted.force, 1e-13 * wanted.force + DBL_MIN);
    g_assert_cmpfloat(peak.time, ==, wanted.time);
    g_assert_cmpfloat_with_epsilon(peak.impulse, wanted.impulse, 1e-12 * wanted.force * chunk->to + DBL_MIN);
  }
}

/* As one recorder alone has it. */
static void assert_whole(LashRecorder *recorder, LashMachine *machine)
{
  g_autoptr(LashRecorder) alone = begin(machine);

  record(alone, machine->stop);

  g_autoptr(LashChunk) chunk = lash_recorder_take(recorder), expected = lash_recorder_take(alone);

  g_assert_cmpfloat(chunk->to, ==, expected->to);
  g_assert_cmpuint(expected->queries->len, >, 0);
  for (guint i = 0; i < expected->queries->len; i++)
    assert_same_array(((LashPlotQuery *)chunk->queries->pdata[i])->envelope->bins,
                      ((LashPlotQuery *)expected->queries->pdata[i])->envelope->bins);
  assert_same_array(chunk->changes, expected->changes);
  g_assert_cmpuint(chunk->waypoints->len, ==, expected->waypoints->len);
  for (guint i = 0; i < expected->waypoints->len; i++)
    g_assert_cmpfloat(((LashWaypoint *)chunk->waypoints->pdata[i])->time, ==,
                      ((LashWaypoint *)expected->waypoints->pdata[i])->time);
  assert_same_pose(chunk->extent.low, expected->extent.low);
  assert_same_pose(chunk->extent.high, expected->extent.high);
  assert_same_peaks(chunk, expected);
  g_assert_cmpint(chunk->problems != NULL, ==, expected->problems != NULL);
}

/* The fork skips to the first share of the run and records up to the second. */
static void share(LashMachine *machine, double from, double to)
{
  g_autoptr(LashRecorder) recorder = begin(machine);

  record_steps(recorder, 5);

  g_autoptr(LashRecorder) fork = lash_recorder_fork(recorder);

  while (lash_recorder_time(fork) < from * machine->stop)
    g_assert_true(lash_recorder_skip(fork));
  lash_chunk_free(lash_recorder_take(fork));
  record(recorder, lash_recorder_time(fork));
  while (lash_recorder_time(fork) < to * machine->stop && lash_recorder_advance(fork, machine->stop))
    continue;
  lash_recorder_join(recorder, fork);
  g_assert_cmpfloat(lash_recorder_time(recorder), >, from * machine->stop);
  record(recorder, machine->stop);
  assert_whole(recorder, machine);
}

/* Contacts that last, transitions, impacts and a cam. */
static void test_fork(void)
{
  static const char *const examples[] = {"planet-load-sharing", "servo-axis", "gear-rattle", "valve-float"};

  for (gsize i = 0; i < G_N_ELEMENTS(examples); i++) {
    g_autofree char *path = g_strdup_printf("data/examples/%s.lash", examples[i]);
    g_autoptr(LashMachine) machine = lash_test_load_machine(path);

    share(machine, 0.6, 1);
    share(machine, 0.2, 0.7);
  }
}

/* The formula has no value from 0.8 s on. */
static LashMachine *new_failing_machine(void)
{
  return lash_test_machine("'settings': {'stop': 1}, 'plots': [{'signals': ['root.y']}],"
                           "'blocks': [{'id': 'root', 'kind': 'signal.formula',"
                           "'params': {'formula': 'sin(900*time)*log(0.8 - time)'}}]");
}

static void test_failure(void)
{
  g_autoptr(LashMachine) machine = new_failing_machine();
  g_autoptr(LashRecorder) recorder = begin(machine);

  share(machine, 0.5, 1);
  record_steps(recorder, 1);

  g_autoptr(LashRecorder) fork = lash_recorder_fork(recorder);

  while (lash_recorder_skip(fork))
    continue;
  g_assert_true(lash_recorder_has_failed(fork));
}

static void test_no_fork(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine(LASH_RIG_OSCILLATOR, 10.0, 1e4);
  g_autoptr(LashRecorder) within_step = begin(machine), zoomed = begin(machine);
  GPtrArray *queries = lash_plot_queries_new();

  record(within_step, 1e-3);
  g_assert_null(lash_recorder_fork(within_step));

  g_ptr_array_add(queries, lash_plot_query_new(LASH_PLOT_QUERY_SPECTRUM, "load.x", NULL, 0, 10, 0));
  lash_recorder_set_queries(zoomed, queries);
  record_steps(zoomed, 5);
  g_assert_null(lash_recorder_fork(zoomed));
}

/* The recorder waits, so the scout sets to work half way. */
static void test_scout(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine(LASH_RIG_RATTLE, 2.0, 1e6, 3.0, 1e-3);
  g_autoptr(LashRecorder) recorder = begin(machine);

  record_steps(recorder, 1);

  g_autoptr(LashScout) scout = lash_scout_new(recorder, G_MAXINT64);

  while (isinf(lash_scout_handover(scout)))
    g_usleep(100);
  g_assert_cmpfloat_with_epsilon(lash_scout_handover(scout), 1, 0.05);
  while (lash_scout_advance(scout))
    continue;
  g_assert_true(isinf(lash_scout_handover(scout)));
  assert_whole(recorder, machine);
}

/* One that races the recorder, one that is given up on the way, and one that is past its deadline. */
static void test_any_timing(void)
{
  g_autoptr(LashMachine) machine = lash_test_machine(LASH_RIG_RATTLE, 2.0, 1e6, 3.0, 1e-3);

  for (int round = 0; round < 12; round++) {
    g_autoptr(LashRecorder) recorder = begin(machine);

    record_steps(recorder, 1 + round);

    LashScout *scout = lash_scout_new(recorder, round % 3 == 2 ? 0 : G_MAXINT64);

    while (lash_scout_advance(scout) && (round % 3 != 1 || lash_recorder_time(recorder) < 0.1 * round))
      continue;
    lash_scout_free(scout);
    record(recorder, machine->stop);
    assert_whole(recorder, machine);
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/scout/fork", test_fork);
  g_test_add_func("/scout/failure", test_failure);
  g_test_add_func("/scout/no-fork", test_no_fork);
  g_test_add_func("/scout/scout", test_scout);
  g_test_add_func("/scout/any-timing", test_any_timing);
  return g_test_run();
}
