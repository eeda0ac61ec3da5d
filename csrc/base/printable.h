// Keeps a user's text from acting on a terminal.
#ifndef CSRC_BASE_PRINTABLE_H_
#define CSRC_BASE_PRINTABLE_H_

#include "game_of_life.h"

// Copies text as printable UTF-8: control characters are dropped (a tab becomes a space, and \n stays if
// `lines`), and a byte that is not UTF-8 is read as Latin-1. `out` needs twice the text's length, plus one.
void text_printable(const char *text, bool lines, char *out);

#endif  // CSRC_BASE_PRINTABLE_H_
