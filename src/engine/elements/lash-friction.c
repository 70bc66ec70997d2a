/* Dry friction, with the modes of lash-sticking.c. With the engagement e and the rate v it holds up to e·breakaway,
 * and slides with e·size + viscous·|v|. The size is the law's tree of v, or coulomb times its table of |v|, or coulomb.
 * It is released while e ≤ 0. */
#include "base/lash-formula.h"
#include "engine/elements/lash-sticking.h"

/* What a falling row leaves of the viscous part below this share of it is rounding. */
#define CANCELLED 1e-12

static bool is_plain(const LashLaw *law)
{
  return law->tree == NULL && law->data == NULL;
}

static void declare(LashElement *self, LashDeclaration *declaration)
{
  LashForm engagement = lash_element_command(self, 1);
  g_autoptr(LashTree) product = NULL;

  if (is_plain(self->law))
    return;
  self->nodes[0] = self->law->tree != NULL
                       ? lash_declare_tree(declaration, self->law->tree, &(LashEntry){self->rate, 1})
                       : lash_declare_output(declaration);
  if (engagement.n == 0)
    return;
  product = lash_formula("size*e", "size e", "", NULL);
  self->nodes[0] = lash_declare_tree(declaration, product,
                                     (LashEntry[]){self->nodes[0], {engagement.channel[0], engagement.weight[0]}});
}

static void behave(const LashElement *self, LashIdealisation ideal, int mode, LashBehaviour *behaviour)
{
  const LashFrictionLaw *friction = &self->law->friction;
  const LashSpeedTable *table = self->law->data;

  if (ideal & LASH_IDEAL_FRICTIONLESS)
    return;
  if (table != NULL)
    behaviour->outputs[0] = lash_form_scaled(lash_sticking_curve(table, 0, mode), friction->coulomb);
  behaviour->capacity[0] = behaviour->capacity[1] = lash_element_command(self, friction->breakaway);
  lash_sticking_behave(
      self, mode, table,
      is_plain(self->law) ? lash_element_command(self, friction->coulomb) : lash_form_of(self->nodes[0], 1), behaviour);
  if (behaviour->locked)
    return;
  if (lash_element_has_command(self) && mode != LASH_STICKING_RELEASED)
    lash_behaviour_guard(behaviour, lash_element_command(self, 1), LASH_STICKING_RELEASED)->strict = true;
  else if (lash_element_has_command(self) && friction->breakaway > 0)
    lash_sticking_await(behaviour, lash_element_command(self, -1));
  behaviour->force.rate = -friction->viscous;
  behaviour->loss = lash_form_scaled(behaviour->force, -1);
}

static int first_mode(const LashElement *self, LashIdealisation ideal, const double *values, int direction)
{
  LashForm engagement = lash_element_command(self, 1);

  if (self->law->friction.breakaway == 0 ||
      (engagement.n > 0 && engagement.weight[0] * values[engagement.channel[0]] <= 0))
    return LASH_STICKING_RELEASED;
  return lash_sticking_first_mode(self, self->law->data, values, direction);
}

/* Where the force falls with the speed, a point without mass has more than one speed that balances it; and so
 * it has where a falling row just cancels the viscous part. */
static bool needs_mass(const LashLaw *law)
{
  const LashSpeedTable *table = law->data;

  for (int row = 0; table != NULL && row < table->n_rows; row++) {
    if (law->friction.coulomb * lash_speed_table_slope(table, row, 0) + (1 - CANCELLED) * law->friction.viscous < 0)
      return true;
  }
  return false;
}

const LashLawClass lash_friction_class = {.is_plain = is_plain,
                                          .needs_mass = needs_mass,
                                          .declare = declare,
                                          .behave = behave,
                                          .first_mode = first_mode,
                                          .slipping_mode = lash_sticking_slipping_mode};
