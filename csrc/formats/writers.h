// Each format's writer.
#ifndef CSRC_FORMATS_WRITERS_H_
#define CSRC_FORMATS_WRITERS_H_

#include "formats/output.h"

void write_board(output *out, const snapshot *saved);
void write_cells(output *out, const snapshot *saved);
void write_frame(output *out, const snapshot *saved);
void write_life105(output *out, const snapshot *saved);
void write_life106(output *out, const snapshot *saved);
bool prepare_macrocell(snapshot *saved);  // once it has its tree; false without memory
void write_macrocell(output *out, const snapshot *saved);
void write_pbm(output *out, const snapshot *saved);  // it reads the universe itself, and needs no route
void write_rle(output *out, const snapshot *saved);

#endif  // CSRC_FORMATS_WRITERS_H_
