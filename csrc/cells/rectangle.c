#include "cells/rectangle.h"

rectangle rectangle_of_all(void) {
    rectangle result = {-FURTHEST, -FURTHEST, FURTHEST, FURTHEST};
    return result;
}

rectangle rectangle_at(life_int x, life_int y, life_int width, life_int height) {
    rectangle result = {int_clamp(x, FURTHEST), int_clamp(y, FURTHEST),
                        int_clamp(int_add(x, width), FURTHEST), int_clamp(int_add(y, height), FURTHEST)};
    return result;
}

rectangle rectangle_of_box(const life_box *box) {
    rectangle area = {int_clamp(box->left, FURTHEST), int_clamp(box->top, FURTHEST),
                      int_clamp(int_plus(box->right, 1), FURTHEST),
                      int_clamp(int_plus(box->bottom, 1), FURTHEST)};
    return area;
}

rectangle rectangle_of_patch(const patch *cells) {
    return rectangle_at(cells->x, cells->y, life_int_of(cells->bits.width), life_int_of(cells->bits.height));
}
