// What the player draws: a status line, as much of the field as fits, and a line of hints.
#ifndef CSRC_STANDALONE_VIEW_H_
#define CSRC_STANDALONE_VIEW_H_

#include "game.h"
#include "screen.h"

typedef struct {
    int64_t x;  // the cell at the middle of the window
    int64_t y;
    double speed;
    bool paused;
    bool fitted;       // a field that is too large is shrunk, not cut
    bool helping;      // the list of keys is in the field's place
    const char *note;  // the seed's last note, which the full screen would otherwise hide
} view;

life_status view_centre_on_cells(view *self, const game *played);
// Moves by a fraction of the window for each unit of `across` and `down`.
void view_scroll(view *self, const game *played, const screen *canvas, int across, int down);
life_status view_draw(const view *self, const game *played, screen *canvas);
// How many rows the status line and the field take.
int view_rows(const game *played, const screen *canvas);

#endif  // CSRC_STANDALONE_VIEW_H_
