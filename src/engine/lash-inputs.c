/* What a system knows of its waveforms. */
#include "engine/structure/lash-regime.h"

#include <math.h>

/* A delay gives out the polynomials of earlier steps, which have up to about so many terms. */
#define DELAY_DEGREE 56

static void note_readers(LashSystem *system, const LashLaw *reader)
{
  for (int i = 0; i < lash_law_n_operands(reader) && !reader->type->is_sampled; i++) {
    const LashProbe *probe = &g_array_index(reader->operands, LashProbe, i);

    for (int k = 0; k < probe->n; k++) {
      if (system->inputs.of_law[probe->term[k].law] >= 0)
        system->input[system->inputs.of_law[probe->term[k].law]].is_continuous = true;
    }
  }
}

/* After its last sine has begun or ended. A chirp ends. */
static double find_steady_time(const LashWaveform *waveform)
{
  LashWaveTerms terms = lash_waveform_terms(waveform);
  double time = -INFINITY;

  for (int i = 0; i < terms.n_sines; i++) {
    const LashWaveSine *sine = &terms.sines[i];

    time = fmax(time, isinf(sine->end) && sine->sweep == 0 ? sine->start : sine->end);
  }
  return time;
}

void lash_inputs_survey(LashSystem *system)
{
  system->input = g_new(LashInput, system->inputs.n + 1);
  system->input_degree = system->has_delay ? DELAY_DEGREE : 0;
  for (int i = 0; i < system->inputs.n; i++) {
    const LashLaw *law = lash_subset_law(system, &system->inputs, i);

    system->input[i] = (LashInput){law->waveform, lash_waveform_size(law->waveform),
                                   .has_derivatives = lash_count(system->loosest->massless) > 0 ||
                                                      law->type->role != LASH_LAW_IS_ELEMENT,
                                   .is_continuous = law->type->role != LASH_LAW_IS_GAUGE};
    system->input_degree = MAX(system->input_degree, lash_waveform_degree(law->waveform));
    system->steady_since = fmax(system->steady_since, find_steady_time(law->waveform));
  }
  for (int law = 0; law < system->n_laws; law++)
    note_readers(system, lash_system_law(system, law));
  system->steady_rate = lash_inputs_rate(system, system->steady_since);
}

double lash_inputs_rate(const LashSystem *system, double time)
{
  double rate = 0;

  for (int i = 0; i < system->inputs.n; i++)
    rate = fmax(rate, lash_waveform_rate(system->input[i].waveform, time));
  return rate;
}
