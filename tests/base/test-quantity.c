#include "base/lash-quantity.h"
#include "support/lash-test.h"

#include <math.h>

#define INCH 0.0254
#define POUND_FORCE 4.4482216152605
#define DEGREE (G_PI / 180)

typedef struct {
  const char *text;
  const LashMeasure *measure;
  double value;
} Reading;

typedef struct {
  const char *text;
  const LashMeasure *measure;
  const char *words;
} Refusal;

static GHashTable *named_parameters(void)
{
  static const char *const given[][2] = {{"module", "2 mm"},    {"z1", "20"},          {"angle", "30 deg"},
                                         {"f", "25 Hz"},        {"speed", "1500 rpm"}, {"t", "1 s"},
                                         {"r", "=module*z1/2"}, {"lead", "5 mm/rev"}};
  GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
  for (gsize i = 0; i < G_N_ELEMENTS(given); i++) {
    LashQuantity *quantity = g_new(LashQuantity, 1);
    g_assert_true(lash_quantity_parse_any(given[i][1], names, quantity, NULL));
    g_hash_table_insert(names, (gpointer)given[i][0], quantity);
  }
  return names;
}

static void assert_readings(const Reading *readings, gsize n)
{
  g_autoptr(GHashTable) names = named_parameters();
  for (const Reading *reading = readings; reading < readings + n; reading++) {
    g_autoptr(GError) error = NULL;
    double value = NAN;
    lash_quantity_parse(reading->text, reading->measure, names, &value, &error);
    g_assert_no_error(error);
    if (!(fabs(value - reading->value) <= 1e-14 * fabs(reading->value)))
      g_error("“%s” gives %.17g, not %.17g", reading->text, value, reading->value);
  }
}

static void assert_refusals(const Refusal *refusals, gsize n)
{
  g_autoptr(GHashTable) names = named_parameters();
  for (const Refusal *refusal = refusals; refusal < refusals + n; refusal++) {
    g_autoptr(GError) error = NULL;
    double value;
    if (lash_quantity_parse(refusal->text, refusal->measure, names, &value, &error))
      g_error("“%s” is read as %g", refusal->text, value);
    lash_assert_contains(error->message, refusal->words);
  }
}

static void test_numbers(void)
{
  static const Reading readings[] = {
      {"2", &lash_length, 2},         {" 2mm ", &lash_length, 0.002},   {"0,5 mm", &lash_length, 5e-4},
      {".5", &lash_length, 0.5},      {"0,500 m", &lash_length, 0.5},   {"1,50 N", &lash_force, 1.5},
      {"1,5000 N", &lash_force, 1.5}, {"1.500 N", &lash_force, 1.5},    {"−3 m", &lash_length, -3},
      {"+1E−3", &lash_time, 1e-3},    {"2\u00a0kN", &lash_force, 2000}, {"5. m", &lash_length, 5}};
  assert_readings(readings, G_N_ELEMENTS(readings));
  static const Refusal refusals[] = {{"1,500 N", &lash_force, "1,500 is ambiguous: write 1500 or 1.500"},
                                     {"=2*1,500 N", &lash_force, "ambiguous"},
                                     {"1,234,567", &lash_force, "thousands"},
                                     {"1.234,5", &lash_force, "thousands"},
                                     {"1 500 N", &lash_force, "500 N"},
                                     {"", &lash_force, "number"},
                                     {"nan", &lash_force, "number"},
                                     {"0x10", &lash_number, "unit"},
                                     {"1e999", &lash_force, "too large"},
                                     {"1e308 GN", &lash_force, "too large"},
                                     {"2 \xb5m", &lash_length, "UTF-8"},
                                     {"1/2", &lash_number, "/2"},
                                     {"2*3", &lash_number, "*3"}};
  assert_refusals(refusals, G_N_ELEMENTS(refusals));
}

static void test_units(void)
{
  static const Reading readings[] = {{"30 arcmin", &lash_angle, DEGREE / 2},
                                     {"90°", &lash_angle, G_PI / 2},
                                     {"1 N*m/arcmin", &lash_torsional_stiffness, 60 / DEGREE},
                                     {"2 kg*cm^2", &lash_inertia, 2e-4},
                                     {"2 kgcm²", &lash_inertia, 2e-4},
                                     {"2 kg m2", &lash_inertia, 2},
                                     {"25 lbf/in", &lash_stiffness, 25 * POUND_FORCE / INCH},
                                     {"0.4 t", &lash_mass, 400},
                                     {"2 lb", &lash_mass, 0.90718474},
                                     {"1 ft", &lash_length, 12 * INCH},
                                     {"3 N·m", &lash_torque, 3},
                                     {"3 Nm", &lash_torque, 3},
                                     {"3 N.m", &lash_torque, 3},
                                     {"3 N m", &lash_torque, 3},
                                     {"3 N-m", &lash_torque, 3},
                                     {"3 mNm", &lash_torque, 3e-3},
                                     {"3 Nmm", &lash_torque, 3e-3},
                                     {"3 nm", &lash_length, 3e-9},
                                     {"3 Nms/rad", &lash_torsional_damping, 3},
                                     {"4 Ns/mm", &lash_damping, 4000},
                                     {"4 N/(m/s)", &lash_damping, 4},
                                     {"7 µm", &lash_length, 7e-6},
                                     {"7 μm", &lash_length, 7e-6},
                                     {"7 um", &lash_length, 7e-6},
                                     {"9.81 m/s²", &lash_acceleration, 9.81},
                                     {"5 m·s⁻¹", &lash_speed, 5},
                                     {"5 m s^-1", &lash_speed, 5},
                                     {"36 km/h", &lash_speed, 10},
                                     {"20 °C", &lash_temperature, 293.15},
                                     {"-5 °C", &lash_temperature, 268.15},
                                     {"2 W/°C", &lash_conductance, 2},
                                     {"25 %", &lash_number, 0.25}};
  assert_readings(readings, G_N_ELEMENTS(readings));
  static const Refusal refusals[] = {{"2 kg", &lash_length, "“2 kg” is a mass, but a length (m) is needed."},
                                     {"2 lb", &lash_force, "a mass"},
                                     {"2 MM", &lash_length, "nearest is “mm”"},
                                     {"2 N/", &lash_force, "/"},
                                     {"2 N/(m", &lash_stiffness, "bracket"}};
  assert_refusals(refusals, G_N_ELEMENTS(refusals));
}

static void test_prefixes_are_exact(void)
{
  double value;
  g_assert_true(lash_quantity_parse("2000 µm", &lash_length, NULL, &value, NULL));
  g_assert_cmpfloat(value, ==, 0.002);
}

static void test_radians(void)
{
  static const Reading readings[] = {{"1500 rpm", &lash_angular_speed, 50 * G_PI},
                                     {"1500 rpm", &lash_frequency, 25},
                                     {"1500 1/min", &lash_frequency, 25},
                                     {"5 N*m", &lash_torsional_stiffness, 5},
                                     {"5 1/s", &lash_angular_speed, 5},
                                     {"5/s", &lash_angular_speed, 5},
                                     {"=r*angle", &lash_length, 0.02 * 30 * DEGREE},
                                     {"=speed*z1", &lash_frequency, 500},
                                     {"=2*pi*f", &lash_angular_speed, 50 * G_PI},
                                     {"=f*1 rev", &lash_angular_speed, 50 * G_PI},
                                     {"=speed*r + 1 m/s", &lash_speed, G_PI + 1},
                                     {"=angle + pi/2", &lash_angle, 120 * DEGREE},
                                     {"=lead*1 rev", &lash_length, 0.005},
                                     {"=f*module", &lash_speed, 0.05},
                                     {"=sqrt(100 N*m/rad/(1 kg*m^2))", &lash_angular_speed, 10}};
  assert_readings(readings, G_N_ELEMENTS(readings));
  static const Refusal refusals[] = {
      {"25 Hz", &lash_angular_speed, "rev/s"}, {"1500 1/min", &lash_angular_speed, "rpm"},
      {"=2*f", &lash_angular_speed, "rev/s"},  {"3 deg", &lash_length, "an angle"},
      {"3 deg", &lash_number, "an angle"},     {"5 mm/rev", &lash_length, "a length"},
      {"=2*lead", &lash_length, "a length"},   {"5 N*m/deg", &lash_torque, "a torque"},
      {"=speed + f", &lash_frequency, "sum"},  {"=speed/(2*pi)", &lash_frequency, "ambiguous"}};
  assert_refusals(refusals, G_N_ELEMENTS(refusals));
}

static void test_expressions(void)
{
  static const Reading readings[] = {{"=module*z1/2", &lash_length, 0.02}, {" = 1 + 2*3", &lash_number, 7},
                                     {"=-2^2", &lash_number, -4},          {"=2^3^2", &lash_number, 512},
                                     {"=2^-1", &lash_number, 0.5},         {"=8/2/2 − 1", &lash_number, 1},
                                     {"=sqrt(r^2)", &lash_length, 0.02},   {"=r²/module", &lash_length, 0.2},
                                     {"=sin(angle)", &lash_number, 0.5},   {"=cos(pi)*tan(45 deg)", &lash_number, -1},
                                     {"=5 N/mm*z1", &lash_stiffness, 1e5}, {"=4 N/(2*r)", &lash_stiffness, 100},
                                     {"=4 N/(m/s)*2", &lash_damping, 8},   {"=3 mm-module", &lash_length, 0.001},
                                     {"=0,5 mm*2", &lash_length, 0.001},   {"=2/t", &lash_frequency, 2},
                                     {"=z1/1000", &lash_length, 0.02}};
  assert_readings(readings, G_N_ELEMENTS(readings));
  static const Refusal refusals[] = {{"=5 N/t", &lash_force, "“t” could be the parameter"},
                                     {"=2 t", &lash_mass, "“t” could be the parameter"},
                                     {"=modul*2", &lash_length, "nearest is “module”"},
                                     {"=2 module", &lash_length, "operator"},
                                     {"=r + 1", &lash_length, "a length, and the other a plain number"},
                                     {"=r*r", &lash_length, "m^2"},
                                     {"=r/module", &lash_length, "a plain number"},
                                     {"=sqrt(r)", &lash_length, "root"},
                                     {"=sin(r)", &lash_number, "angle"},
                                     {"=2^r", &lash_number, "exponent"},
                                     {"=1/0", &lash_number, "zero"},
                                     {"=sqrt(-1)", &lash_number, "finite"},
                                     {"=(1", &lash_number, "bracket"},
                                     {"=1)", &lash_number, "“)”"},
                                     {"=", &lash_number, "missing"},
                                     {"=r^1e9", &lash_number, "power"},
                                     {"=-5 °C", &lash_temperature, "in K"}};
  assert_refusals(refusals, G_N_ELEMENTS(refusals));
}

static void test_depth_is_limited(void)
{
  static const char *const patterns[][2] = {{"=", "("}, {"=", "-"}, {"=", "2^"}, {"=", "sqrt("}, {"1 N/", "(m*"}};
  for (gsize i = 0; i < G_N_ELEMENTS(patterns); i++) {
    g_autoptr(GString) text = g_string_new(patterns[i][0]);
    for (int j = 0; j < 100000; j++)
      g_string_append(text, patterns[i][1]);
    assert_refusals(&(Refusal){text->str, &lash_number, "64 deep"}, 1);
  }
}

static void test_names_in_expressions(void)
{
  g_auto(GStrv) names = lash_expression_names("=sqrt(a^2)*2e3 N/mm*b_2 + a*pi");
  g_assert_cmpstrv(names, ((const char *[]){"a", "b_2", NULL}));
  g_autofree char *renamed = lash_expression_rename("=mm*2 mm + mm2/mm", "mm", "gap");
  g_assert_cmpstr(renamed, ==, "=gap*2 mm + mm2/gap");
}

static void assert_text(char *text, const char *expected)
{
  g_assert_cmpstr(text, ==, expected);
  g_free(text);
}

static void test_writing(void)
{
  assert_text(lash_quantity_format(0.00691, &lash_time, 2), "6.9 ms");
  assert_text(lash_quantity_format(0.99996, &lash_time, 3), "1 s");
  assert_text(lash_quantity_format(250, &lash_force, 2), "250 N");
  assert_text(lash_quantity_format(-0.0, &lash_length, 3), "0 m");
  assert_text(lash_quantity_rewrite("2mm", 0.012345, &lash_length, 3), "12.3mm");
  assert_text(lash_quantity_rewrite("0,5 rpm", 50 * G_PI, &lash_angular_speed, 4), "1500 rpm");
  assert_text(lash_quantity_rewrite("20 °C", 300, &lash_temperature, 4), "26.85 °C");
  assert_text(lash_quantity_rewrite("40", 1234.5, &lash_damping, 2), "1200");
  assert_text(lash_quantity_rewrite("=k*2", 2e5, &lash_stiffness, 3), "200 N/mm");
  assert_text(lash_quantity_rewrite(NULL, 3, &lash_number, 3), "3");
}

static void assert_units_read(const LashMeasure *measure, const char *const *units, bool rising)
{
  double before = 0;
  for (; units != NULL && *units != NULL; units++) {
    g_autoptr(GError) error = NULL;
    double factor = 0;
    lash_unit_factor(*units, measure, &factor, &error);
    g_assert_no_error(error);
    g_assert_cmpfloat(factor, >, before);
    before = rising ? factor : 0;
  }
}

static void test_every_measure(void)
{
  static const LashMeasure *const measures[] = {
      &lash_time,        &lash_frequency, &lash_energy,  &lash_power,        &lash_temperature, &lash_heat_capacity,
      &lash_conductance, &lash_length,    &lash_speed,   &lash_acceleration, &lash_mass,        &lash_force,
      &lash_impulse,     &lash_stiffness, &lash_damping, &lash_integral_gain};
  for (gsize i = 0; i < G_N_ELEMENTS(measures); i++) {
    for (const LashMeasure *measure = measures[i]; measure != NULL; measure = measure->twin) {
      double factor = 0;
      g_assert_true(lash_unit_factor(measure->unit, measure, &factor, NULL));
      g_assert_cmpfloat(factor, ==, 1);
      assert_units_read(measure, measure->scale, true);
      assert_units_read(measure, measure->other, false);
    }
  }
}

int main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/quantity/numbers", test_numbers);
  g_test_add_func("/quantity/units", test_units);
  g_test_add_func("/quantity/prefixes-are-exact", test_prefixes_are_exact);
  g_test_add_func("/quantity/radians", test_radians);
  g_test_add_func("/quantity/expressions", test_expressions);
  g_test_add_func("/quantity/depth-is-limited", test_depth_is_limited);
  g_test_add_func("/quantity/names-in-expressions", test_names_in_expressions);
  g_test_add_func("/quantity/writing", test_writing);
  g_test_add_func("/quantity/every-measure", test_every_measure);
  return g_test_run();
}
