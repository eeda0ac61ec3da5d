#include "edit/tree_view.h"

#include "universe/universe.h"

life_status tree_view_open(life_universe *universe, int least_level, open_view *view, life_report *report) {
    life_status status = LIFE_OK;
    if (!universe_keeps_tree(universe)) {
        status = universe_create_scratch(life_get_states(universe), universe_options(universe), &view->copy,
                                         report);
        status = status == LIFE_OK ? life_place(view->copy, universe, &(life_transform){0}, report) : status;
    }
    view->owner = view->copy != NULL ? view->copy : universe;
    return status == LIFE_OK ? universe_view_tree(view->owner, least_level, &view->cells, report) : status;
}

void tree_view_close(open_view *view) {
    life_free(view->copy);
    *view = (open_view){0};
}
