#include "formats/lash-analysis-csv.h"

#include "engine/lash-linear.h"
#include "formats/lash-csv.h"

#include <math.h>

void lash_csv_add_impacts_header(GString *csv)
{
  lash_csv_add_header(csv, (const char *const[]){"block", "flank", "start", "end", "speed", "peak_force", "impulse",
                                                 "energy_lost", NULL});
}

void lash_csv_add_impact(GString *csv, const LashImpact *impact)
{
  const double numbers[] = {impact->flank,      impact->start,   impact->end,        impact->speed,
                            impact->peak_force, impact->impulse, impact->energy_lost};

  lash_csv_add_text(csv, impact->law->block);
  lash_csv_add_row(csv, numbers, G_N_ELEMENTS(numbers));
}

void lash_csv_add_modes(GString *csv, const GArray *modes)
{
  lash_csv_add_header(csv, (const char *const[]){"frequency_hz", "damping_ratio", NULL});
  for (guint i = 0; i < modes->len; i++) {
    const LashNaturalMode *mode = &g_array_index(modes, LashNaturalMode, i);

    lash_csv_add_row(csv, (const double[]){mode->frequency, mode->damping_ratio}, 2);
  }
}

void lash_csv_add_response(GString *csv, const LashResponse *response)
{
  lash_csv_add_header(csv, (const char *const[]){"frequency_hz", "magnitude", "phase_deg", NULL});
  for (guint i = 0; i < response->points->len; i++) {
    const LashResponsePoint *point = &g_array_index(response->points, LashResponsePoint, i);

    lash_csv_add_row(csv, (const double[]){point->frequency, point->magnitude, point->phase}, 3);
  }
}

void lash_csv_add_sweep_header(GString *csv, const LashSweep *sweep)
{
  for (int i = 0; i < sweep->n_variations; i++)
    lash_csv_add_text(csv, sweep->variations[i].address);
  for (int i = 0; i < sweep->n_metrics; i++)
    lash_csv_add_text(csv, sweep->metric_names[i]);
  if (sweep->returns)
    lash_csv_add_text(csv, "direction");
  lash_csv_end_row(csv);
}

void lash_csv_add_sweep_point(GString *csv, const LashSweep *sweep, int index)
{
  const LashSweepPoint *point = sweep->points[index];

  for (int row = 0; point && row < MAX(point->result.n_rows, 1); row++) {
    for (int i = 0; i < sweep->n_variations; i++)
      lash_csv_add_number(csv, lash_sweep_value(sweep, index, i));
    for (int i = 0; i < sweep->n_metrics; i++)
      lash_csv_add_number(csv, point->failure ? NAN : point->result.values[row * sweep->n_metrics + i]);
    if (sweep->returns)
      lash_csv_add_number(csv, lash_sweep_is_rising(sweep, index) ? 1 : -1);
    lash_csv_end_row(csv);
  }
}
