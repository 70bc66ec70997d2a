/* With time counted in units of √(m/c) and a closing speed of 1, the depth obeys p″ + 2ζp′ + p = 0 while the spring and
 * the whole damper act. Meanwhile p′² + 2ζpp′ + p² decays as exp(−2ζt). Under either law it is 1 when that phase
 * begins, and p′² when the force p + 2ζp′ has fallen to 0, so the restitution is exp(−ζ·the phase's length). The parts
 * then coast out of the depth 2ζ|p′|, which takes 2ζ more.
 *
 * The continuous law begins with another phase, p″ = −2p, which lasts until 2ζp′ = p. */
#include "analysis/lash-bounce.h"

#include "base/lash-error.h"

#include <glib/gi18n.h>
#include <math.h>

#define LARGEST_DAMPING_RATIO 1e9

/* The first t at which cosine·cos(wt) = sine·sin(wt)/w, with w² = 1 − ζ², where sine² + w²·cosine² = norm². */
static double first_zero(double zeta, double cosine, double sine, double norm)
{
  double w = sqrt(fabs((1 - zeta) * (1 + zeta)));

  if (w == 0)
    return cosine / sine;
  return zeta < 1 ? atan2(cosine * w, sine) / w : asinh(cosine * w / norm) / w;
}

static double damped_phase(double zeta, bool continuous)
{
  if (continuous)
    return first_zero(zeta, 4 * zeta, 4 * zeta * zeta - 1, sqrt(8 * zeta * zeta + 1));
  return first_zero(zeta, 2 * zeta, 2 * zeta * zeta - 1, 1);
}

static double restitution_at(double zeta, bool continuous)
{
  return exp(-zeta * damped_phase(zeta, continuous));
}

static bool moves_freely(double inertia)
{
  return inertia > 0 && isfinite(inertia);
}

int lash_bounce_find_law(const LashMachine *machine, const LashPart *part)
{
  const LashLaws *laws = lash_system_laws(machine->system);

  for (int i = 0; i < part->n_laws; i++) {
    if (lash_laws_get(laws, part->law + i)->type == LASH_LAW_CONTACT)
      return part->law + i;
  }
  return -1;
}

bool lash_bounce_of(const LashContactLaw *law, double inertia, LashBounce *bounce)
{
  if (!moves_freely(inertia))
    return false;

  double zeta = law->d / (2 * sqrt(law->c * inertia));
  double limited_phase = law->continuous ? atan(2 * G_SQRT2 * zeta) / G_SQRT2 : 0;

  bounce->restitution = restitution_at(zeta, law->continuous);
  bounce->duration = (limited_phase + damped_phase(zeta, law->continuous) + 2 * zeta) * sqrt(inertia / law->c);
  return true;
}

bool lash_bounce_damping(const LashContactLaw *law, double inertia, double restitution, double *damping, GError **error)
{
  if (!moves_freely(inertia))
    return lash_error_set(error, LASH_ERROR_INVALID,
                          _("No free mass meets this contact, so it has no coefficient of restitution."));
  if (!(restitution > restitution_at(LARGEST_DAMPING_RATIO, law->continuous) && restitution <= 1))
    return lash_error_set(
        error, LASH_ERROR_INVALID,
        _("A coefficient of restitution must be above 0 and at most 1. No damping makes it exactly 0."));

  double low = 0;
  double high = restitution < 1 ? LARGEST_DAMPING_RATIO : 0;

  while (high - low > 1e-15 * high) {
    double middle = (low + high) / 2;

    if (restitution_at(middle, law->continuous) > restitution)
      low = middle;
    else
      high = middle;
  }
  *damping = 2 * high * sqrt(law->c * inertia);
  return true;
}
