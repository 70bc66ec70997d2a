#include "engine/lash-rounding.h"

#include <math.h>
#include <string.h>

/* A waveform that passes through zero is still the sum of terms of its full size. A form reads no derivative of one. */
static double size_of_channel(const LashSystem *system, const double *frame, int channel)
{
  bool is_input = channel >= system->channels.input && channel < system->channels.resistance;

  return is_input ? system->input_sizes[(channel - system->channels.input) / 3] : fabs(frame[channel]);
}

double lash_form_size(const LashDynamics *dynamics, const LashForm *form, int link, const double *frame)
{
  const LashSystem *system = dynamics->system;
  double size =
      fabs(form->constant) + fabs(form->gap) * (fabs(frame[system->channels.gap + link]) + fabs(form->anchor));

  if (form->rate != 0)
    size += fabs(form->rate) *
            lash_rows_size(dynamics->regime->laws, system->links.law[link], frame + system->channels.speed);
  for (int i = 0; i < form->n; i++)
    size += fabs(form->weight[i]) * size_of_channel(system, frame, form->channel[i]);
  return size;
}

double lash_rounding_load(const LashDynamics *dynamics, const double *frame, int law)
{
  const LashSystem *system = dynamics->system;
  const LashRegime *regime = dynamics->regime;
  double load = 0;

  LASH_FOR_ENTRIES (own, regime->laws, law) {
    for (int link = 0; link < system->links.n && own->column >= regime->massive && own->column < regime->elastic;
         link++) {
      LASH_FOR_ENTRIES (entry, regime->laws, system->links.law[link]) {
        if (entry->column == own->column)
          load += fabs(entry->weight / own->weight) *
                  lash_form_size(dynamics, &dynamics->behaviours[link].force, link, frame);
      }
    }
  }
  return load;
}

const double *lash_rounding_speeds(const LashDynamics *dynamics, const double *frame, double share, double gap_error)
{
  const LashSystem *system = dynamics->system;
  const LashRegime *regime = dynamics->regime;
  double *errors = dynamics->work;

  memset(errors, 0, (system->n_coordinates + 2 * system->servos.n) * sizeof(double));
  if (regime->damped == regime->massive)
    return errors;
  for (int link = 0; link < system->links.n; link++) {
    const LashForm *force = &dynamics->behaviours[link].force;

    LASH_FOR_ENTRIES (entry, regime->laws, system->links.law[link]) {
      if (entry->column >= regime->massive && entry->column < regime->damped)
        errors[entry->column] +=
            fabs(entry->weight) * (share * lash_form_size(dynamics, force, link, frame) + fabs(force->gap) * gap_error);
    }
  }
  lash_factors_solve(regime->speed_factors, errors);
  memset(errors + regime->elastic, 0, (regime->stuck - regime->elastic) * sizeof(double));
  return errors;
}
