/* The stages of LAPACK's own drivers, one by one, since a driver cannot be stopped:
 *
 *   M = L·Lᵀ,    L⁻¹·K·L⁻ᵀ = Q·T·Qᵀ,    T·z = λ·z,    φ = L⁻ᵀ·Q·z
 *
 * where T is tridiagonal. A chain of bodies is that from the start. */
#include "engine/linear/lash-eigenvectors.h"

#include <cblas.h>
#include <lapacke.h>
#include <math.h>
#include <string.h>

/* The last stage takes so many vectors at a time. */
#define BATCH 64
/* The share of the work that is done before it. */
#define REDUCED 0.4

typedef struct {
  double *stiffness, *mass;
  int n, mass_band, band;    /* How many diagonals lie below the main one in L, and in L⁻¹·K·L⁻ᵀ. */
  double *diagonal, *beside; /* Of T. */
  double *reflectors;        /* The factors of Q's. */
} Pencil;

static int measure_band(const double *matrix, gsize n)
{
  gsize band = 0;

  for (gsize column = 0; column < n; column++) {
    for (gsize row = column + band + 1; row < n; row++)
      band = matrix[column * n + row] != 0 ? row - column : band;
  }
  return (int)band;
}

/* Cholesky's method, a column at a time. */
static bool factor_mass(const Pencil *pencil, const LashProgress *progress)
{
  for (int i = 0, n = pencil->n; i < n; i++) {
    double *pivot = pencil->mass + (gsize)i * (n + 1);
    int m = MIN(pencil->mass_band, n - 1 - i);

    if (!(*pivot > 0) || !lash_progress_report(progress, 0, NULL))
      return false;
    *pivot = sqrt(*pivot);
    if (m == 0)
      continue;
    cblas_dscal(m, 1 / *pivot, pivot + 1, 1);
    cblas_dsyr(CblasColMajor, CblasLower, m, -1, pivot + 1, 1, pivot + n + 1, n);
  }
  return true;
}

/* By L or its transpose. With columns that are one longer, a full matrix reads as a banded one. */
static void divide(const Pencil *pencil, enum CBLAS_TRANSPOSE transpose, double *vector)
{
  cblas_dtbsv(CblasColMajor, CblasLower, transpose, CblasNonUnit, pencil->n, pencil->mass_band, pencil->mass,
              pencil->n + 1, vector, 1);
}

/* L⁻¹·K·L⁻ᵀ = L⁻¹·(L⁻¹·K)ᵀ. */
static bool take_out_mass(const Pencil *pencil, const LashProgress *progress)
{
  gsize n = pencil->n;

  for (int side = 0; side < 2; side++) {
    for (gsize i = 0; i < n; i++) {
      if (!lash_progress_report(progress, 0, NULL))
        return false;
      divide(pencil, CblasNoTrans, pencil->stiffness + i * n);
    }
    for (gsize i = 1; i < n && side == 0; i++)
      cblas_dswap((int)i, pencil->stiffness + i * n, 1, pencil->stiffness + i, pencil->n);
  }
  return true;
}

/* Householder's reflection H = 1 − τ·v·vᵀ clears a column below T's band, and makes the rest of the matrix H·A·H =
 * A − v·wᵀ − w·vᵀ, with p = τ·A·v and w = p − (τ/2)·(pᵀv)·v. v is left in that column, as dsytrd() leaves it. */
static void reflect(const Pencil *pencil, int column, double *w)
{
  int n = pencil->n, m = n - 1 - column;
  double *v = pencil->stiffness + (gsize)column * (n + 1) + 1, *rest = v + n, tau, first;

  LAPACKE_dlarfg(m, v, v + 1, 1, &pencil->reflectors[column]);
  tau = pencil->reflectors[column];
  if (tau == 0)
    return;
  first = v[0];
  v[0] = 1;
  cblas_dsymv(CblasColMajor, CblasLower, m, tau, rest, n, v, 1, 0, w, 1);
  cblas_daxpy(m, -tau / 2 * cblas_ddot(m, w, 1, v, 1), v, 1, w, 1);
  cblas_dsyr2(CblasColMajor, CblasLower, m, -1, v, 1, w, 1, rest, n);
  v[0] = first;
}

static bool make_tridiagonal(Pencil *pencil, const LashProgress *progress)
{
  gsize n = pencil->n;
  g_autofree double *work = g_new(double, n);

  pencil->band = measure_band(pencil->stiffness, n);
  for (gsize i = 0; i < n; i++) {
    if (pencil->band > 1 && i + 1 < n) {
      if (!lash_progress_report(progress, REDUCED * (1 - pow(1 - (double)i / (double)n, 3)), NULL))
        return false;
      reflect(pencil, (int)i, work);
    }
    pencil->diagonal[i] = pencil->stiffness[i * (n + 1)];
    pencil->beside[i] = i + 1 < n ? pencil->stiffness[i * (n + 1) + 1] : 0;
  }
  return true;
}

/* By relatively robust representations, whose time grows only with n². */
static bool solve_tridiagonal(const Pencil *pencil, double *values, double *vectors)
{
  g_autofree lapack_int *supports = g_new(lapack_int, 2 * (gsize)pencil->n);
  lapack_int n_found;
  lapack_logical is_relative = true;

  return LAPACKE_dstemr(LAPACK_COL_MAJOR, 'V', 'A', pencil->n, pencil->diagonal, pencil->beside, 0, 0, 0, 0, &n_found,
                        values, vectors, pencil->n, pencil->n, supports, &is_relative) == 0;
}

static bool transform_back(const Pencil *pencil, double *vectors, int count)
{
  gsize n = pencil->n;

  if (pencil->band > 1 && LAPACKE_dormtr(LAPACK_COL_MAJOR, 'L', 'L', 'N', pencil->n, count, pencil->stiffness,
                                         pencil->n, pencil->reflectors, vectors, pencil->n) != 0)
    return false;
  for (int i = 0; i < count; i++)
    divide(pencil, CblasTrans, vectors + i * n);
  return true;
}

bool lash_eigenvectors_find(double *stiffness, double *mass, int n, double *values, const LashProgress *progress)
{
  g_autofree double *diagonal = g_new(double, n), *beside = g_new(double, n), *reflectors = g_new0(double, n);
  g_autofree double *vectors = g_new0(double, (gsize)n *n);
  Pencil pencil = {stiffness, mass, n, measure_band(mass, n), .diagonal = diagonal, beside, reflectors};

  if (!factor_mass(&pencil, progress) || !take_out_mass(&pencil, progress) || !make_tridiagonal(&pencil, progress) ||
      !lash_progress_report(progress, REDUCED, NULL) || !solve_tridiagonal(&pencil, values, vectors))
    return false;
  for (int first = 0; first < n; first += BATCH) {
    if (!lash_progress_report(progress, REDUCED + (1 - REDUCED) * first / n, NULL) ||
        !transform_back(&pencil, vectors + (gsize)first * n, MIN(BATCH, n - first)))
      return false;
  }
  memcpy(stiffness, vectors, (gsize)n * n * sizeof(double));
  return true;
}
