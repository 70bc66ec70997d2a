#include "live/lash-extent.h"

static void widen(double *low, double *high, double value)
{
  *low = MIN(*low, value);
  *high = MAX(*high, value);
}

void lash_extent_include(LashExtent *extent, const LashPose *pose)
{
  if (extent->low == NULL) {
    *extent = (LashExtent){lash_pose_copy(pose), lash_pose_copy(pose)};
    return;
  }

  LashPose *low = extent->low, *high = extent->high;
  for (int i = 0; i < pose->n_points; i++) {
    widen(&low->position[i], &high->position[i], pose->position[i]);
    widen(&low->speed[i], &high->speed[i], pose->speed[i]);
  }
  for (int i = 0; i < pose->n_laws; i++) {
    widen(&low->laws[i].gap, &high->laws[i].gap, pose->laws[i].gap);
    widen(&low->laws[i].rate, &high->laws[i].rate, pose->laws[i].rate);
    widen(&low->laws[i].force, &high->laws[i].force, pose->laws[i].force);
    widen(&low->laws[i].temperature, &high->laws[i].temperature, pose->laws[i].temperature);
  }
}

void lash_extent_merge(LashExtent *extent, const LashExtent *other)
{
  lash_extent_include(extent, other->low);
  lash_extent_include(extent, other->high);
}

void lash_extent_clear(LashExtent *extent)
{
  g_clear_pointer(&extent->low, lash_pose_free);
  g_clear_pointer(&extent->high, lash_pose_free);
}

void lash_extent_translate(LashExtent *extent, const LashMachine *from, const LashMachine *to)
{
  if (from == to)
    return;

  LashExtent translated = {lash_pose_translate(extent->low, from, to), lash_pose_translate(extent->high, from, to)};
  lash_extent_clear(extent);
  *extent = translated;
}

LashPose *lash_pose_translate(const LashPose *pose, const LashMachine *from, const LashMachine *to)
{
  if (from == to)
    return lash_pose_copy(pose);

  LashPose *translated = lash_pose_copy(lash_system_start(to->system));
  translated->time = pose->time;
  for (int i = 0; i < to->n_parts; i++) {
    const LashPart *part = &to->parts[i];
    const LashPart *twin = lash_machine_find_part(from, part->block->id);
    if (twin == NULL || twin->kind != part->kind)
      continue;

    for (int port = 0; port < part->kind->n_ports; port++) {
      if (part->points[port] == LASH_GROUND || twin->points[port] == LASH_GROUND)
        continue;
      translated->position[part->points[port]] = pose->position[twin->points[port]];
      translated->speed[part->points[port]] = pose->speed[twin->points[port]];
    }
    for (int law = 0; law < MIN(part->n_laws, twin->n_laws); law++)
      translated->laws[part->law + law] = pose->laws[twin->law + law];
  }
  return translated;
}
