// The neighbourhoods of Larger than Life, each as a weight for every offset.
#ifndef CSRC_RULES_FAMILIES_LARGER_SHAPES_H_
#define CSRC_RULES_FAMILIES_LARGER_SHAPES_H_

#include "base/text.h"
#include "rules/range.h"

#define SHAPE_LETTERS "MNC2BD+X*#HA3LG@W"
#define HEX_DIGITS "0123456789ABCDEFabcdef"

typedef struct {
    int range;
    char letter;  // one of SHAPE_LETTERS
    span digits;  // for @, a bit for each neighbour; for W, one or two digits for each cell
} range_shape;

static inline int hex_value(char digit) { return digit <= '9' ? digit - '0' : (digit | 0x20) - 'a' + 10; }

// Whether the middle's weight is meant, as it is in G and W. In other shapes it only fills the hole that
// would cost taps.
static inline bool weighs_middle(const range_shape *shape) { return is_one_of((uint8_t)shape->letter, "GW"); }

// The caller releases the weights, which are NULL if memory runs out.
weight_mask mask_of_shape(const range_shape *shape, const life_allocator *allocator);
// Bit n is set if orientation n leaves the weights as they are. The mask must be square.
unsigned mask_symmetries(const weight_mask *mask);

#endif  // CSRC_RULES_FAMILIES_LARGER_SHAPES_H_
