#include "edit/loan.h"

#include "universe/trees.h"

life_status loan_open(life_universe *universe, int least_level, tree_loan *loan, life_report *report) {
    life_status status = LIFE_OK;
    if (life_get_info(universe).engine != LIFE_ENGINE_HASHLIFE) {
        status = universe_create_carrier(universe, &loan->copy, report);
        status = status == LIFE_OK ? life_place(loan->copy, universe, &(life_transform){0}, report) : status;
    }
    loan->lender = loan->copy != NULL ? loan->copy : universe;
    return status == LIFE_OK ? universe_view_tree(loan->lender, least_level, &loan->cells, report) : status;
}

void loan_close(tree_loan *loan) {
    life_free(loan->copy);
    *loan = (tree_loan){0};
}
