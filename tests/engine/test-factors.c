#include "engine/numeric/lash-factors.h"

#define MOST_ROWS 7

/* A triangular matrix has the product of its diagonal for its determinant, and each exchange of two rows turns its
 * sign. */
static void test_sign_of_the_determinant(void)
{
  for (int round = 0; round < 500; round++) {
    g_autoptr(GArray) matrix = lash_triplets_new();
    int n = 1 + round % MOST_ROWS, rows[MOST_ROWS] = {0, 1, 2, 3, 4, 5, 6};
    bool is_negative = false;

    for (int i = 0; i < n; i++) {
      int other = g_test_rand_int_range(i, n), row = rows[other];
      double pivot = g_test_rand_bit() ? 1 : -2;

      rows[other] = rows[i];
      is_negative ^= (other != i) != (pivot < 0);
      lash_triplets_add(matrix, row, i, pivot);
      for (int k = i + 1; k < n && round % 3 != 0; k++)
        lash_triplets_add(matrix, row, k, g_test_rand_double_range(-3, 3));
    }

    g_autoptr(LashFactors) factors = lash_factors_new(matrix, 0, n);

    g_assert_cmpint(lash_factors_have_negative_determinant(factors), ==, is_negative);
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/factors/sign-of-the-determinant", test_sign_of_the_determinant);
  return g_test_run();
}
