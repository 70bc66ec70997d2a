/* libFuzzer's entries, for the function that the build names as LASH_FUZZ. */
#include "fuzz/lash-fuzz.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

typedef struct {
  size_t start, length;
} Span;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
  g_autoptr(GBytes) input = g_bytes_new_static(data, size);
  LASH_FUZZ(input);
  return 0;
}

/* The first run of these letters from `at` on that does not begin inside a word. It is empty if there is none. */
static Span find_run(const char *text, size_t at, const char *first, const char *letters)
{
  while (text[at] != '\0' &&
         (strchr(first, text[at]) == NULL || (at > 0 && strchr("\"[:=,; \n", text[at - 1]) == NULL)))
    at++;
  return (Span){at, strspn(text + at, letters)};
}

static void replace(GString *text, Span span, const char *with)
{
  g_string_insert(g_string_erase(text, (gssize)span.start, (gssize)span.length), (gssize)span.start, with);
}

static void change_a_number(GString *text, GRand *random)
{
  static const char *const numbers[] = {"0",    "1",     "-1",  "2",    "0.5",   "1e-3",  "1e3",    "1e-6",  "1e6",
                                        "1e-9", "1e-12", "1e9", "1e12", "-1e12", "1e150", "1e-150", "1e308", "5e-324"};
  Span span = find_run(text->str, g_rand_int(random) % text->len, "-" G_CSET_DIGITS, "-+.e" G_CSET_DIGITS);
  replace(text, span, numbers[g_rand_int(random) % G_N_ELEMENTS(numbers)]);
}

/* Moves a wire to another port, or gives a block another kind. */
static void copy_a_name(GString *text, GRand *random)
{
  Span spans[2];
  for (int i = 0; i < 2; i++) {
    size_t at = g_rand_int(random) % text->len;
    do {
      spans[i] = find_run(text->str, at, G_CSET_a_2_z, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.");
      at = spans[i].start + spans[i].length;
    } while (spans[i].length > 0 && memchr(text->str + spans[i].start, '.', spans[i].length) == NULL);
  }
  g_autofree char *name = g_strndup(text->str + spans[1].start, spans[1].length);
  replace(text, spans[0], name);
}

/* Nearly every change of bytes makes a file that is refused, so half of the changes keep its form, to reach the solver.
 */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  if (size == 0 || g_rand_boolean(random))
    return LLVMFuzzerMutate(data, size, max_size);
  g_autoptr(GString) text = g_string_new_len((const char *)data, (gssize)size);
  if (g_rand_boolean(random))
    change_a_number(text, random);
  else
    copy_a_name(text, random);
  size = MIN(text->len, max_size);
  memcpy(data, text->str, size);
  return size;
}
