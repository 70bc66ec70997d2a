#include "engine/lash-newton.h"

#include <math.h>
#include <string.h>

struct LashNewton {
  LashDynamics *dynamics;
  LashFactors *factors;
  double gamma, *slopes; /* Those that the factors were made with. */
  double *frame, *unknowns;
};

LashNewton *lash_newton_new(LashDynamics *dynamics)
{
  LashNewton *newton = g_new0(LashNewton, 1);
  const LashSystem *system = dynamics->system;

  newton->dynamics = dynamics;
  newton->slopes = g_new0(double, system->links.n + 1);
  newton->frame = g_new0(double, system->channels.size);
  newton->unknowns = g_new0(double, system->channels.rate);
  return newton;
}

void lash_newton_free(LashNewton *newton)
{
  lash_factors_free(newton->factors);
  g_free(newton->slopes);
  g_free(newton->frame);
  g_free(newton->unknowns);
  g_free(newton);
}

void lash_newton_forget(LashNewton *newton)
{
  g_clear_pointer(&newton->factors, lash_factors_free);
}

static int resistance_link(const LashSystem *system, int index)
{
  return system->links.of_law[system->resistances.law[index]];
}

/* Newton's method converges with a matrix that is a little off. */
static bool is_current(const LashNewton *newton, double gamma, const double *slopes)
{
  const LashSystem *system = newton->dynamics->system;

  for (int i = 0; i < system->resistances.n; i++) {
    int link = resistance_link(system, i);

    if (fabs(slopes[link] - newton->slopes[link]) > 0.02 * fabs(slopes[link]))
      return false;
  }
  return newton->factors != NULL && gamma == newton->gamma;
}

static void factor(LashNewton *newton, double gamma, const double *slopes)
{
  const LashDynamics *dynamics = newton->dynamics;
  g_autoptr(GArray) matrix =
      lash_regime_matrix(dynamics->regime, dynamics->system, dynamics->behaviours, slopes, gamma);

  lash_newton_forget(newton);
  newton->factors = lash_factors_new(matrix, 0, dynamics->regime->elastic + 2 * dynamics->system->servos.n);
  newton->gamma = gamma;
  memcpy(newton->slopes, slopes, dynamics->system->links.n * sizeof(double));
}

/* Moves the frame's gaps and resistances as its speeds do. */
static void follow_speeds(const LashNewton *newton, const double *b)
{
  const LashSystem *system = newton->dynamics->system;
  const LashChannels *channels = &system->channels;
  double *frame = newton->frame;

  for (int link = 0; link < system->links.n; link++) {
    frame[channels->rate + link] =
        lash_rows_dot(newton->dynamics->regime->laws, system->links.law[link], frame + channels->speed);
    frame[channels->gap + link] = b[channels->gap + link] + newton->gamma * frame[channels->rate + link];
  }
  for (int i = 0; i < system->resistances.n; i++) {
    int link = resistance_link(system, i);

    frame[channels->resistance + i] = newton->slopes[link] * frame[channels->rate + link];
  }
}

/* It starts from the speeds of b, and the matrix gives the change to them that balances the loads which they leave. */
bool lash_newton_solve(LashNewton *newton, double gamma, const double *slopes, const double *b, double *x)
{
  const LashSystem *system = newton->dynamics->system;
  const LashChannels *channels = &system->channels;
  const LashRegime *regime = newton->dynamics->regime;
  double *frame = newton->frame, *unknowns = newton->unknowns;

  if (!is_current(newton, gamma, slopes))
    factor(newton, gamma, slopes);
  if (newton->factors == NULL)
    return false;
  for (int i = channels->own; i < channels->rate; i++)
    frame[i] = i < channels->speed + regime->massive ? b[i] : 0;
  follow_speeds(newton, b);
  lash_dynamics_load(newton->dynamics, frame, 0);
  memcpy(unknowns, frame + channels->balance, regime->massive * sizeof(double));
  lash_dynamics_residuals(newton->dynamics, frame, unknowns);
  lash_factors_solve(newton->factors, unknowns);

  for (int i = 0; i < regime->elastic; i++)
    frame[channels->speed + i] += unknowns[i];
  for (int i = 0; i < 2 * system->servos.n; i++)
    frame[channels->own + i] += gamma * unknowns[regime->elastic + i];
  follow_speeds(newton, b);
  for (int i = 0; i < channels->rate; i++)
    x[i] = i < channels->speed + regime->massive ? frame[i] : b[i];
  for (int i = 0; i < system->resistances.n; i++)
    x[channels->rate + i] = b[channels->rate + i] + gamma * frame[channels->resistance + i];
  return true;
}
