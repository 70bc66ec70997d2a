/* A checkpoint is a run's state, its memory, its modes and its delay lines. As bytes, each is as it lies in memory. */
#include "engine/events/lash-delays.h"

/* The part of a state before its pointers. */
#define STATE_HEAD offsetof(LashState, values)

LashCheckpoint *lash_run_checkpoint(LashRun *run)
{
  LashCheckpoint *checkpoint;

  if (lash_choice_has_history(run->choice))
    return NULL;
  checkpoint = g_new(LashCheckpoint, 1);
  checkpoint->state = lash_state_copy(run->state);
  checkpoint->n_modes = run->system->elements.n;
  checkpoint->n_inputs = run->system->inputs.n;
  checkpoint->delay_lines = lash_delays_copy(run->system, run->dynamics->delay_lines);
  checkpoint->memory = g_memdup2(run->memory, run->memory->size);
  checkpoint->modes = g_new(int, checkpoint->n_modes + 1);
  for (int element = 0; element < checkpoint->n_modes; element++)
    checkpoint->modes[element] = run->dynamics->behaviours[element].mode;
  lash_run_advance_state(run, checkpoint->state);
  return checkpoint;
}

void lash_run_restore(LashRun *run, const LashCheckpoint *checkpoint)
{
  lash_run_rewind(run, checkpoint->state, checkpoint->memory, lash_delays_copy(run->system, checkpoint->delay_lines));
  if (!run->state->has_begun)
    return;
  for (int element = 0; element < checkpoint->n_modes; element++)
    lash_dynamics_set_mode(run->dynamics, element, checkpoint->modes[element]);
  lash_dynamics_select_regime(run->dynamics);
  run->regime = run->dynamics->regime;
}

double lash_checkpoint_time(const LashCheckpoint *checkpoint)
{
  return checkpoint->state->time;
}

gsize lash_checkpoint_size(const LashCheckpoint *checkpoint)
{
  return sizeof(LashCheckpoint) + sizeof(LashState) + checkpoint->state->size * sizeof(double) +
         checkpoint->memory->size + checkpoint->n_modes * sizeof(int) +
         lash_delays_size(checkpoint->n_inputs, checkpoint->delay_lines);
}

void lash_checkpoint_free(LashCheckpoint *checkpoint)
{
  if (checkpoint == NULL)
    return;
  lash_state_free(checkpoint->state);
  g_free(checkpoint->memory);
  lash_delays_free(checkpoint->n_inputs, checkpoint->delay_lines);
  g_free(checkpoint->modes);
  g_free(checkpoint);
}

void lash_checkpoint_write(const LashCheckpoint *checkpoint, GByteArray *bytes)
{
  lash_bytes_put(bytes, checkpoint->state, STATE_HEAD);
  lash_bytes_put(bytes, checkpoint->state->values, checkpoint->state->size * sizeof(double));
  lash_bytes_put(bytes, checkpoint->memory, checkpoint->memory->size);
  lash_bytes_put(bytes, checkpoint->modes, checkpoint->n_modes * sizeof(int));
  for (int i = 0; i < checkpoint->n_inputs && checkpoint->delay_lines != NULL; i++) {
    if (checkpoint->delay_lines[i] != NULL)
      lash_delay_line_write(checkpoint->delay_lines[i], bytes);
  }
}

LashCheckpoint *lash_checkpoint_read(const LashSystem *system, LashByteReader *reader)
{
  /* That of a new run has the right shape. */
  g_autoptr(LashRun) run = lash_run_new(system, NULL);
  g_autoptr(LashCheckpoint) checkpoint = lash_run_checkpoint(run);
  gsize memory_size = checkpoint->memory->size;
  bool fits = lash_bytes_take(reader, checkpoint->state, STATE_HEAD) &&
              lash_bytes_take(reader, checkpoint->state->values, checkpoint->state->size * sizeof(double)) &&
              lash_bytes_take(reader, checkpoint->memory, memory_size) && checkpoint->memory->size == memory_size &&
              lash_bytes_take(reader, checkpoint->modes, checkpoint->n_modes * sizeof(int));

  for (int i = 0; i < checkpoint->n_inputs && checkpoint->delay_lines != NULL; i++)
    fits = fits && (checkpoint->delay_lines[i] == NULL || lash_delay_line_read(checkpoint->delay_lines[i], reader));
  return fits ? g_steal_pointer(&checkpoint) : NULL;
}
