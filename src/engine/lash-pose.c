#include "engine/lash-pose.h"

#include <string.h>

LashPose *lash_pose_new(int n_points, int n_laws)
{
  LashPose *pose = g_new0(LashPose, 1);

  pose->n_points = n_points;
  pose->n_laws = n_laws;
  pose->position = g_new0(double, n_points + 1);
  pose->speed = g_new0(double, n_points + 1);
  pose->laws = g_new0(LashLawPose, n_laws + 1);
  return pose;
}

LashPose *lash_pose_copy(const LashPose *pose)
{
  LashPose *copy = lash_pose_new(pose->n_points, pose->n_laws);

  copy->time = pose->time;
  memcpy(copy->position, pose->position, pose->n_points * sizeof(double));
  memcpy(copy->speed, pose->speed, pose->n_points * sizeof(double));
  memcpy(copy->laws, pose->laws, pose->n_laws * sizeof(LashLawPose));
  return copy;
}

void lash_pose_free(LashPose *pose)
{
  if (pose == NULL)
    return;
  g_free(pose->position);
  g_free(pose->speed);
  g_free(pose->laws);
  g_free(pose);
}
