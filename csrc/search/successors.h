// The rows that may come next in a path.
//
// Most rows that obey the rule lead nowhere, but the search would choose many others before it found that
// out. So it looks ahead, to rows that are lower and earlier, and which are not chosen yet:
//
//     generation   t - 3      t - 2      t - 1      t
//     row y - 2                                     TWO_ABOVE
//     row y - 1               ABOVE_2    ABOVE_1    ABOVE       -> ABOVE_LATER
//     row y        BESIDE_3   BESIDE_2   BESIDE_1   new
//     row y + 1    P          V          U
//     row y + 2    Q          W
//     row y + 3    S
//
// Where a row has three on its left, it is what they evolve into. The new row is kept only if some such U, V
// and W exist. In a ship faster than c/3, P is chosen already, and then Q and S must exist too; to try every
// P would cost more than it saves. Above c/2, V is chosen as well.
//
// Each half of the row is solved by itself. That gives the halves of the new row that are possible, each with
// a 64-bit set of the seams of U, V and W that make it so. Two halves make a row if those sets meet. The
// seams of Q and S are not compared, which only lets a few more rows through. Halves are far fewer than rows,
// so most of this work is memoized.
#ifndef CSRC_SEARCH_SUCCESSORS_H_
#define CSRC_SEARCH_SUCCESSORS_H_

#include "search/half_rows.h"
#include "search/list_cache.h"

// For the lists that every row needs, and for those that they are made from.
enum { OUTER_CACHE, INNER_CACHE, CACHES };

// One thread's. It starts zeroed, but for the first two members and the caches.
typedef struct {
    const row_order *order;
    const row_tables *tables;
    list_cache caches[CACHES];
    int64_t effort;                  // in rough nanoseconds, since the caller last zeroed it
    uint64_t seams[MOST_HALF_ROWS];  // for each evolved half
} row_solver;

// Gives the first few, in rising order, of those that are no less than `from`. Fewer than `most` are all. At
// the speed of light, the first row of a level is not held to ABOVE_LATER, which is the level's last.
int find_successors(row_solver *solver, const ship_row *path, int32_t length, unsigned from, ship_row *out,
                    int most);  // `out` has room for MOST_HALF_ROWS more

static inline unsigned linked_row(const row_tables *tables, const ship_row *here, row_link link) {
    return link.is_mirrored ? tables->mirrored[here[link.offset]] : here[link.offset];
}

#endif  // CSRC_SEARCH_SUCCESSORS_H_
