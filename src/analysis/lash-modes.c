#include "analysis/lash-modes.h"

static double amplitude(const LashGap *gap, const LashNaturalMode *mode)
{
  double sum = 0;

  for (int i = 0; i < gap->n; i++)
    sum += gap->weight[i] * mode->shape[gap->point[i]];
  return sum;
}

static void consider(LashModeHolder *best, const LashLaw *law, const LashNaturalMode *mode, double weight)
{
  double motion = amplitude(&law->gap, mode);
  double share = weight * motion * motion;

  if (share > best->share)
    *best = (LashModeHolder){law->block, share};
}

LashModeHolder lash_natural_mode_find_mover(const LashSystem *system, const LashNaturalMode *mode)
{
  const LashLaws *laws = lash_system_laws(system);
  LashModeHolder best = {0};

  for (guint i = 0; i < laws->laws->len; i++) {
    const LashLaw *law = lash_laws_get(laws, (int)i);

    if (law->type == LASH_LAW_INERTIA)
      consider(&best, law, mode, law->inertia.mass);
  }
  return best;
}

static double curve_stiffness(const LashCurveLaw *curve, double gap)
{
  const double *left = curve->points;

  for (int i = 1; i < curve->n - 1 && left[2] <= gap; i++)
    left += 2;
  return (left[1] - left[3]) / (left[2] - left[0]);
}

LashModeHolder lash_natural_mode_find_spring(const LashSystem *system, const LashNaturalMode *mode,
                                             LashLinearFlags flags)
{
  const LashLaws *laws = lash_system_laws(system);
  double rate = 2 * G_PI * mode->frequency;
  LashModeHolder best = {0};

  for (guint i = 0; rate > 0 && i < laws->laws->len; i++) {
    const LashLaw *law = lash_laws_get(laws, (int)i);
    double stiffness = 0;

    if (law->type == LASH_LAW_SPRING)
      stiffness = law->spring.c;
    else if (law->type == LASH_LAW_CONTACT && (flags & LASH_LINEAR_CLOSED))
      stiffness = law->contact.c;
    else if (law->type == LASH_LAW_CURVE)
      stiffness = curve_stiffness(&law->curve, lash_system_start(system)->laws[i].gap);
    consider(&best, law, mode, stiffness / (rate * rate));
  }
  return best;
}
