/* libFuzzer's entry, for the function that the build names as LASH_FUZZ. */
#include "fuzz/lash-fuzz.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
  g_autoptr(GBytes) input = g_bytes_new_static(data, size);
  LASH_FUZZ(input);
  return 0;
}
